"""Both games as PettingZoo environments, in which agents take turns (the AEC interface)."""

import sys
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, Literal, SupportsIndex, cast, get_args

import attrs

from hippo_rules import render
from hippo_rules.core import chance
from hippo_rules.core.checks import conform
from hippo_rules.core.errors import InvalidFormat, InvalidSetup, mismatch, needs_extra
from hippo_rules.core.game import AnyGame
from hippo_rules.core.results import Outcome
from hippo_rules.core.shapes import Positive, Seed

with needs_extra("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv

from hippo_rules.adapters.encoding import Encoding, encoding_for
from hippo_rules.adapters.encoding.base import payoffs

__all__ = ["Environment", "env"]

RenderMode = Literal["ansi", "human", "svg"]
Observation = dict[str, Any]

_NOT_RUNNING = "environment: no game is running, so call reset first"


def env(
    game: str | AnyGame,
    players: int = 2,
    *,
    options: object = None,
    recall: bool = True,
    max_steps: int | None = 10_000,
    render_mode: RenderMode | None = None,
) -> "Environment":
    """Make an environment. Call its `reset` to deal the first game.

    Args:
        game: `"hopp"` or `"hamsters"`, or the module.
        players: The number of seats. Seat `n` is the agent `player_n`.
        options: House rules.
        recall: Whether Hopp's observations hold the face-down cards that were once shown.
        max_steps: After how many actions an unfinished game is truncated, or `None` for never.
        render_mode: `"ansi"` and `"svg"` make `render` return the table as a spectator sees it.
            `"human"` prints it after each reset and step.

    Raises:
        InvalidSetup: Naming the argument that cannot be used.
    """
    return Environment(
        encoding_for(game, players, options),
        recall=conform(recall, bool, "recall"),
        max_steps=conform(max_steps, Positive | None, "max_steps"),
        render_mode=conform(render_mode, RenderMode | None, "render_mode"),
    )


class Environment(AECEnv[str, Observation, SupportsIndex | None]):  # type: ignore[misc]
    """An `AECEnv` of either game, as `env` makes it. It checks its input, so it needs no wrapper.

    `observe` and `view` raise `InvalidSetup` for an unknown agent. So does every method that needs
    a game, until `reset` has dealt one.

    Attributes:
        encoding: Its action ids and the fields of its observations.
    """

    def __init__(
        self,
        encoding: Encoding,
        *,
        recall: bool,
        max_steps: int | None,
        render_mode: RenderMode | None,
    ) -> None:
        super().__init__()
        self.encoding: Encoding = encoding
        self.render_mode = render_mode
        self._recall, self._max_steps = recall, max_steps
        self.metadata = {
            "name": f"{encoding.game}_v0",
            "render_modes": list(get_args(RenderMode)),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(encoding.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        # Each agent has spaces of its own, because a space holds its own random generator.
        self.action_spaces = {a: spaces.Discrete(encoding.action_count) for a in self._seats}
        self.observation_spaces = {a: _observation_space(encoding) for a in self._seats}
        self.agents: list[str] = []
        self._state: Any = None
        self._seed: int | None = None
        self._cut_off = False

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[np.int64]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal a new game. A seed gives the same deal as it does in `new_game`.

        Without a seed, the game follows from the last seed given, or is a fresh one if none was.

        Raises:
            InvalidSetup: For a bad seed, or for house rules in `options`, which belong to `env`.
        """
        game, players = self.encoding._engine, self.encoding.players
        if _holds_house_rules(options, game.INFO.options):
            raise InvalidSetup("options: house rules shape the spaces, so give them to env instead")
        if seed is not None:
            self._seed = conform(seed, Seed, "seed")
        elif self._seed is not None:
            self._seed = chance.derived_seed(chance.label("episode", game.INFO.name, self._seed, 0))
        self._state = game.new_game(players, seed=self._seed, options=self.encoding.options)
        self._cut_off = False
        self.agents = agents = list(self.possible_agents)
        self.agent_selection = agents[self._state.to_move]
        self.rewards = dict.fromkeys(agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(agents, 0.0)
        self.terminations = dict.fromkeys(agents, False)
        self.truncations = dict.fromkeys(agents, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in agents}
        if self.render_mode == "human":
            self.render()

    def agent_iter(self, max_iter: int = 2**63) -> Iterable[str]:
        if self._state is None:
            raise InvalidSetup(_NOT_RUNNING)
        return cast(Iterable[str], super().agent_iter(max_iter))

    def last(self, observe: bool = True) -> Any:
        if not self.agents:
            raise InvalidSetup(_NOT_RUNNING)
        return super().last(observe)

    def step(self, action: SupportsIndex | None) -> None:
        """Play an action id for the selected agent, or `None` for one whose game has ended.

        Raises:
            IllegalAction: If the mask rules the action out. Nothing changes.
            InvalidFormat: If it is no action id, or is not `None` after the game's end.
            InvalidSetup: If no game is running.
        """
        if not self.agents:
            raise InvalidSetup(_NOT_RUNNING)
        state, agent = self._state, self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            if action is not None:
                raise InvalidFormat(mismatch("action", "None, as the game has ended", action))
            self._was_dead_step(None)
            return
        game = self.encoding._engine
        chosen = self.encoding.action(cast(int, action), state.to_move)
        self._state = state = game.apply(state, chosen).state
        if state.to_move is None:
            self._terminate(cast(Outcome, game.outcome(state)))
        elif state.step == self._max_steps:
            self._cut_off = True
            self.truncations = dict.fromkeys(self.agents, True)
        else:
            self.agent_selection = self.possible_agents[state.to_move]
        if self.render_mode == "human":
            self.render()

    def _terminate(self, outcome: Outcome) -> None:
        self.rewards = dict(zip(self.agents, payoffs(outcome), strict=True))
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, True)
        for seat, agent in enumerate(self.agents):
            self.infos[agent] = {"score": outcome.scores[seat], "won": seat in outcome.winners}

    def observe(self, agent: str) -> Observation:
        """Give an agent's `observation`, and its `action_mask`: all 0 unless it may act now."""
        view = self._view(self._seat_of(agent))
        mask = self.encoding.action_mask(view)
        if self._cut_off:
            mask.fill(0)
        return {"observation": self.encoding.observation(view), "action_mask": mask}

    def view(self, agent: str | None) -> Any:
        """Give the `View` behind an agent's observation, or a spectator's for `None`."""
        return self._view(None if agent is None else self._seat_of(agent))

    def _view(self, seat: int | None) -> Any:
        if self._state is None:
            raise InvalidSetup(_NOT_RUNNING)
        recall = self._recall and seat is not None
        return self.encoding._engine.view(self._state, seat, recall=recall)

    def _seat_of(self, agent: str) -> int:
        if not (isinstance(agent, str) and agent in self._seats):
            raise InvalidSetup(mismatch("agent", "one of " + ", ".join(self._seats), agent))
        return self._seats[agent]

    def render(self) -> str | None:
        """Show the table as a spectator sees it, in the way that `render_mode` asks for."""
        if self.render_mode is None:
            warnings.warn("render does nothing without a render_mode", stacklevel=2)
            return None
        view, names = self.view(None), self.possible_agents
        if self.render_mode == "human":
            encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
            print(render.text(view, names, ascii_only=not encoding.lower().startswith("utf")))
            return None
        return render.svg(view, names) if self.render_mode == "svg" else render.text(view, names)

    def close(self) -> None:
        """Do nothing: an environment holds no window or file."""


def _holds_house_rules(options: object, kind: type) -> bool:
    # Other entries must pass, because PettingZoo's own tests send `{"options": 1}`.
    if not isinstance(options, Mapping):
        return isinstance(options, kind)
    named = options.keys() & attrs.fields_dict(kind)
    return bool(named) or _holds_house_rules(options.get("options"), kind)


def _observation_space(encoding: Encoding) -> spaces.Space[Observation]:
    highs = [np.full(field.shape, field.high, np.float32) for field in encoding.fields.values()]
    high = np.concatenate(highs, axis=None)
    return spaces.Dict(
        observation=spaces.Box(np.zeros_like(high), high),
        action_mask=spaces.Box(0, 1, (encoding.action_count,), np.int8),
    )
