"""Who plays each seat, and the moves that a bot has already made with the real cards."""

from collections.abc import Sequence
from typing import Any

from hippo_rules import bots
from hippo_rules.core.chance import derived_seed, label
from hippo_rules.match import AnyMatch


class Seats:
    """Has a bot for every seat of a `lineup`. Where that says `None`, it gives a person hints."""

    def __init__(self, game: str, lineup: Sequence[str | None], seed: int | None) -> None:
        self.people = [seat for seat, bot in enumerate(lineup) if bot is None]
        self._bots = []
        for seat, bot in enumerate(lineup):
            own = None if seed is None else derived_seed(label("seat", game, seed, seat))
            self._bots.append(bots.create(bot or "greedy", game, seed=own))
        # By seat, the moves that were made on the real table and that the score sheet still lacks.
        self._standing: list[list[str]] = [[] for _ in lineup]

    def playing(self, match: AnyMatch) -> list[int]:
        """List the people who have not withdrawn."""
        return [seat for seat in self.people if seat not in match.withdrawn]

    def choose(self, match: AnyMatch, seat: int) -> Any:
        """Give a bot's move, which is the one that it has made on the table if that still fits."""
        view, standing = match.view(seat, recall=True), self._standing[seat]
        if seat in self.people or not standing or standing[0] not in map(str, view.legal_actions):
            standing[:] = [str(self._bots[seat].choose(view))]
        return match.game.parse_action(standing[0])

    def entered(self, seat: int, action: object) -> None:
        """Note a move that is now on the sheet."""
        standing = self._standing[seat]
        standing[:] = standing[1:] if standing[:1] == [str(action).partition(" =")[0]] else []

    def taken_back(self, seat: int, action: object) -> None:
        """Note a move that has left the sheet, though it stands on the table."""
        self._standing[seat].insert(0, str(action).partition(" =")[0])
