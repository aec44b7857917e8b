"""An OpenSpiel state: a mutable handle on an immutable history."""

from collections.abc import Callable
from typing import Any, NoReturn

import pyspiel

from hippo_rules.adapters.encoding.base import payoffs
from hippo_rules.adapters.openspiel.history import History
from hippo_rules.core.checks import integer_in
from hippo_rules.core.errors import InvalidSetup
from hippo_rules.registry import GAMES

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
            InvalidSetup: At a chance node, where the table is still being dealt.
        """
        history = self._history
        if history.undealt:
            raise InvalidSetup("state: a chance node has no view, because the deal is not complete")
        return GAMES[history.dealer.encoding.game].view(history.table, seat, recall=recall)

    def resample_from_infostate(self, player_id: int, sampler: Callable[[], float]) -> "SpielState":
        """Deal anew the cards that a player has not seen, and give the resulting state.

        The game is replayed on the new cards, so nothing in the result holds the true ones.

        Args:
            player_id: The seat whose knowledge is kept.
            sampler: Gives uniform numbers from 0 to 1, as `random.Random(seed).random` does.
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
        outcome = table and GAMES[encoding.game].outcome(table)
        return payoffs(outcome) if outcome else [0.0] * encoding.players

    def _legal_actions(self, player: int) -> list[int]:
        encoding, table = self._history.dealer.encoding, self._history.table
        return sorted(encoding._legal_ids(GAMES[encoding.game].legal_actions(table), player))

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
