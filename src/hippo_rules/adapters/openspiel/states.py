"""An OpenSpiel state, which is a mutable handle on an immutable history, and its observers."""

from collections.abc import Callable
from typing import Any, NoReturn

import attrs
import numpy as np
import pyspiel
from numpy.typing import NDArray

from hippo_rules.adapters.encoding import Encoding
from hippo_rules.adapters.encoding.base import payoffs
from hippo_rules.adapters.openspiel.history import History
from hippo_rules.core.checks import integer_in
from hippo_rules.core.errors import InvalidSetup

NO_TENSOR = "game: its information states have no tensor, so use observation_tensor instead"

_CHANCE = int(pyspiel.PlayerId.CHANCE)
_TERMINAL = int(pyspiel.PlayerId.TERMINAL)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """A `pyspiel.State` of either game. `str(state)` and `history()` show the hidden cards."""

    def __init__(self, game: pyspiel.Game, history: History) -> None:
        super().__init__(game)
        self._history = history

    def view(self, seat: int | None, *, recall: bool = True) -> Any:
        """Give the library's own `View` for a seat, or for `None` a spectator's.

        Raises:
            InvalidSetup: For no such seat, or at a chance node, where the table is being dealt.
        """
        history = self._history
        if history.undealt:
            raise InvalidSetup("state: a chance node has no view, because the deal is not complete")
        return history.dealer.encoding._engine.view(history.table, seat, recall=recall)

    def resample_from_infostate(self, player_id: int, sampler: Callable[[], float]) -> "SpielState":
        """Deal anew the cards that a player has not seen, and give the resulting state.

        The game is replayed on the new cards, so nothing in the result holds the true ones.

        Args:
            player_id: The seat whose knowledge is kept.
            sampler: Gives uniform numbers from 0 to 1, as `random.Random(seed).random` does.

        Raises:
            InvalidSetup: If there is no such seat.
        """
        state: SpielState = self.get_game().new_initial_state()
        for action_id in self._history.redealt(player_id, sampler):
            state.apply_action(action_id)
        return state

    def information_state_tensor(self, player: int | None = None) -> NoReturn:
        """Raise `InvalidSetup`, because information states have no tensor.

        OpenSpiel's default is an empty list, on which Deep CFR would train without complaint.
        """
        raise InvalidSetup(NO_TENSOR)

    def current_player(self) -> int:
        history = self._history
        if history.undealt:
            return _CHANCE
        seat: int | None = history.table.to_move
        return _TERMINAL if seat is None else seat

    def is_terminal(self) -> bool:
        history = self._history
        return not history.undealt and history.table.to_move is None

    def is_chance_node(self) -> bool:
        return bool(self._history.undealt)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        undealt = self._history.undealt
        total = sum(undealt)
        return [(card, copies / total) for card, copies in enumerate(undealt) if copies]

    def returns(self) -> list[float]:
        encoding, table = self._history.dealer.encoding, self._history.table
        outcome = table and encoding._engine.outcome(table)
        return payoffs(outcome) if outcome else [0.0] * encoding.players

    def _legal_actions(self, player: int) -> list[int]:
        encoding, table = self._history.dealer.encoding, self._history.table
        return sorted(map(encoding._ids[player].__getitem__, encoding._engine.legal_actions(table)))

    def _apply_action(self, action: int) -> None:
        history = self._history
        self._history = (history.after_card if history.undealt else history.after_action)(action)

    def _action_to_string(self, player: int, action: int) -> str:
        dealer = self._history.dealer
        if player == _CHANCE:
            card = integer_in(action, range(len(dealer.faces)), "chance outcome")
            return f"deal {dealer.faces[card]}"
        return str(dealer.encoding.action(action, player))

    def __str__(self) -> str:
        return str(self._history)


class ViewObserver:
    """The table as it is now: a view, encoded. It is all zeros at a chance node."""

    def __init__(self, encoding: Encoding, *, public: bool, private: bool, recall: bool) -> None:
        self._encoding, self._recall = encoding, recall
        self._public, self._private = public, private
        self.tensor = np.zeros(encoding.observation_size, np.float32)
        self.dict = encoding.split(self.tensor)

    def set_from(self, state: SpielState, player: int) -> None:
        self.tensor[:] = self._observation(state, player)

    def string_from(self, state: SpielState, player: int) -> str:
        """List each field's cells that are not 0, so that string and tensor tell the same."""
        return "\n".join(
            f"{name}:" + "".join(f" {at}={int(part.flat[at])}" for at in np.flatnonzero(part))
            for name, part in self._encoding.split(self._observation(state, player)).items()
        )

    def _observation(self, state: SpielState, player: int) -> NDArray[np.float32]:
        if state.is_chance_node():
            return np.zeros_like(self.tensor)
        encode, recall = self._encoding.observation, self._recall
        observation = encode(state.view(player if self._private else None, recall=recall))
        if not self._public:
            # What is private is what a spectator in the same chair would lack.
            observation -= encode(attrs.evolve(state.view(None, recall=recall), seat=player))
        return observation


class HistoryObserver:
    """All that a seat has seen since the start, as a string. It has no tensor."""

    tensor = None

    def __init__(self, encoding: Encoding, private: bool) -> None:
        self._seats, self._private = range(encoding.players), private
        self.dict: dict[str, object] = {}

    def set_from(self, state: SpielState, player: int) -> None:
        """Do nothing, for want of a tensor. OpenSpiel calls it all the same."""

    def string_from(self, state: SpielState, player: int) -> str:
        seat = integer_in(player, self._seats, "player") if self._private else None
        return state._history.told_to(seat)


def make_observer(
    encoding: Encoding, kind: pyspiel.IIGObservationType, recall: bool
) -> ViewObserver | HistoryObserver | None:
    """Make an observer, or give `None` for a kind that no view or history of one seat matches."""
    if kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
        return None
    public, private = kind.public_info, kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
    if kind.perfect_recall:
        return HistoryObserver(encoding, private) if public else None
    if public or private:
        return ViewObserver(encoding, public=public, private=private, recall=recall)
    return None
