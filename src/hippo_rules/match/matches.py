"""Seat players at any `Game`, and keep what they did."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, Literal, Self, overload

import attrs

from hippo_rules.core.checks import conform, integer_in
from hippo_rules.core.errors import IllegalAction, InvalidFormat, located
from hippo_rules.core.game import A, AnyGame, E, Game, O, S, V
from hippo_rules.core.refusals import Refusal
from hippo_rules.core.results import Outcome
from hippo_rules.match import records
from hippo_rules.match.history import Moment
from hippo_rules.match.setups import Setup
from hippo_rules.registry import GAMES

if TYPE_CHECKING:
    from hippo_rules import hamsters, hopp

# A violation takes its rule id from the game: the one that says whose turn it is.
_NOT_YOUR_TURN = Refusal("not-your-turn", "", "It is the turn of {to_move}, not of {seat}.")
_STALE_TOKEN = Refusal("stale-token", "", "The game has changed since you last saw it.")
_NOTHING_TO_UNDO = Refusal("nothing-to-undo", "", "There is no move to take back.")
_UNDO_REVEALS = Refusal(
    "undo-reveals", "", "That move showed something hidden, so it cannot be taken back."
)

REFUSALS = (_NOT_YOUR_TURN, _STALE_TOKEN, _NOTHING_TO_UNDO, _UNDO_REVEALS)
"""The refusals that a match adds to those of its game."""


@attrs.frozen(repr=False, getstate_setstate=False)
class Match(Generic[S, A, V, E, O]):
    """An immutable game with its players' names, set-up and history. Begin one with `start`.

    It knows the seed, so never send it to a player.
    """

    _setup: Setup
    _now: Moment[S, A, E] = attrs.field(eq=Moment.actions)

    @overload
    @staticmethod
    def start(
        game: Literal["hopp"],
        players: int | Sequence[str],
        *,
        seed: int | None = None,
        options: hopp.Options | None = None,
        **deal: Any,
    ) -> Match[hopp.State, hopp.Action, hopp.View, hopp.Event, hopp.Options]: ...

    @overload
    @staticmethod
    def start(
        game: Literal["hamsters"],
        players: int | Sequence[str],
        *,
        seed: int | None = None,
        options: hamsters.Options | None = None,
        **deal: Any,
    ) -> Match[
        hamsters.State, hamsters.Action, hamsters.View, hamsters.Event, hamsters.Options
    ]: ...

    @overload
    @staticmethod
    def start(
        game: Game[S, A, V, E, O] | str,
        players: int | Sequence[str],
        *,
        seed: int | None = None,
        options: O | None = None,
        **deal: Any,
    ) -> Match[S, A, V, E, O]: ...

    @staticmethod
    def start(
        game: AnyGame | str,
        players: int | Sequence[str],
        *,
        seed: int | None = None,
        options: Any = None,
        **deal: Any,
    ) -> AnyMatch:
        """Seat the players and deal.

        Args:
            game: A game, or its name.
            players: The names by seat, or how many play.
            seed: An integer from 0 to `2**256 - 1`. Without one, 128 fresh bits are drawn.
            options: House rules.
            **deal: An arranged deal, as the game's `new_game` takes it: `cards` or `ponds`.

        Raises:
            InvalidSetup: Naming the argument that cannot be used.
        """
        return replayed(Setup.checked(game, players, seed, options, deal), ())

    @staticmethod
    def from_record(record: str | bytes) -> AnyMatch:
        """Read a record, as text or as a file's bytes.

        Raises:
            InvalidFormat: With the line, the cause and, for an illegal move, the rule.
        """
        return replayed(*records.read(record))

    def to_record(self) -> str:
        """Write the match as text that a person can read. It holds the seed."""
        return records.write(self._setup, self.actions)

    @property
    def game(self) -> Game[S, A, V, E, O]:
        """The game that is played."""
        return GAMES[self._setup.game]

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return self._setup.names

    @property
    def seed(self) -> int:
        """What deals the game. It gives away every hidden card."""
        return self._setup.seed

    @property
    def options(self) -> O:
        """The house rules."""
        options: O = self._setup.options
        return options

    @property
    def state(self) -> S:
        """The referee's state now."""
        return self._now.state

    @property
    def step(self) -> int:
        """How many actions have been played."""
        return self._now.step

    @property
    def actions(self) -> tuple[A, ...]:
        """The actions played, in order."""
        return self._now.actions()

    @property
    def token(self) -> str:
        """A hash of the public history, which is safe to send. Any move changes it."""
        return self._now.token

    @property
    def outcome(self) -> Outcome | None:
        """The scores and winners, or `None` while the game goes on."""
        return self.game.outcome(self.state)

    def view(self, seat: int | None, *, recall: bool = False) -> V:
        """Show the table to a seat, or for `None` to a spectator."""
        return self.game.view(self.state, seat, recall=recall)

    def play(self, seat: int, action: A | str, token: str | None = None) -> Self:
        """Return the match after one action.

        Args:
            seat: Who acts.
            action: An action, or its notation.
            token: The token of the match that the player was looking at.

        Raises:
            IllegalAction: With the code `stale-token`, `not-your-turn`, or one of the game's.
            InvalidFormat: If the notation cannot be read.
        """
        seat = integer_in(seat, range(len(self.names)), "seat")
        if token is not None and conform(token, str, "token", InvalidFormat) != self.token:
            raise self._refused(_STALE_TOKEN)
        if (to_move := self.state.to_move) is not None and seat != to_move:
            raise self._refused(_NOT_YOUR_TURN, seat=seat, to_move=to_move)
        return type(self)(self._setup, _after(self.game, self._now, action))

    def undo(self, steps: int = 1, *, keep_secrets: bool = False) -> Self:
        """Return the match as it was some actions ago.

        Args:
            steps: How many actions to take back.
            keep_secrets: Refuse to cross a flip, a peek, a deal or the end of the opening look.

        Raises:
            IllegalAction: With the code `nothing-to-undo` or `undo-reveals`.
        """
        step = self.step - conform(steps, int, "steps")
        if step < 0:
            raise self._refused(_NOTHING_TO_UNDO)
        if conform(keep_secrets, bool, "keep_secrets") and any(
            event.reveals for event in self._events_after(step)
        ):
            raise self._refused(_UNDO_REVEALS)
        return type(self)(self._setup, self._now.back_to(step))

    def state_at(self, step: int) -> S:
        """Give the state after `step` actions."""
        return self._at(step).state

    def events_at(self, step: int) -> tuple[E, ...]:
        """Give the events of the action that led to `step`. Step 0 has none."""
        return self._at(step).events

    def step_of(self, token: str) -> int:
        """Give the step at which the match had this token.

        Raises:
            IllegalAction: With the code `stale-token`, if it never had it or that was undone.
        """
        if not (moment := self._now.find(conform(token, str, "token", InvalidFormat))):
            raise self._refused(_STALE_TOKEN)
        return moment.step

    def events_since(self, token: str) -> tuple[E, ...]:
        """Give all that a client missed since it got `token`.

        Raises:
            IllegalAction: As `step_of` does. Send that client a fresh view instead.
        """
        return self._events_after(self.step_of(token))

    def _at(self, step: int) -> Moment[S, A, E]:
        return self._now.back_to(integer_in(step, range(self.step + 1), "step"))

    def _events_after(self, step: int) -> tuple[E, ...]:
        return tuple([event for moment in self._now.since(step) for event in moment.events])

    def _refused(self, refusal: Refusal, **details: int) -> IllegalAction:
        return IllegalAction(refusal._replace(rule=self.game.INFO.turn_rule)(**details))

    def __repr__(self) -> str:
        return f"<Match of {self._setup.game} for {list(self.names)} at step {self.step}>"

    def __reduce__(self) -> tuple[Callable[..., AnyMatch], tuple[object, ...]]:
        # Pickle would follow the linked history by recursion, and overflow on a long game.
        return replayed, (self._setup, [("pickle", str(action)) for action in self.actions])


AnyMatch = Match[Any, Any, Any, Any, Any]
"""A match of whichever game, for annotations."""


def replayed(setup: Setup, moves: Iterable[tuple[str, str]]) -> AnyMatch:
    """Deal and play `moves`: pairs of a place, which an error names, and an action's notation."""
    game = GAMES[setup.game]
    now: Moment[Any, Any, Any]
    now = Moment.first(setup.first_state(), (setup.game, setup.names, setup.options))
    for place, notation in moves:
        with located(place):
            now = _after(game, now, notation)
    return Match(setup, now)


def _after(game: Game[S, A, V, E, O], now: Moment[S, A, E], action: A | str) -> Moment[S, A, E]:
    parsed = game.parse_action(action) if isinstance(action, str) else action
    return now.then(parsed, *game.apply(now.state, parsed))
