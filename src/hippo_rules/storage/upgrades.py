"""Bring what earlier releases stored up to the current format, as it is read.

Format 2 added first seats, physical games, positions and resignations, and format 3 withdrawals.
Both left out a new field while it had its default. Format 4 has every field, and no resignations:
a seat that had resigned withdraws where the file ends, or forfeits if the game is over by then.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import attrs

from hippo_rules.core.errors import InvalidFormat, mismatch
from hippo_rules.core.game import Withdrawal
from hippo_rules.core.notation import PLAYER, player
from hippo_rules.match.notes import MOVE, Note

FORMAT = 4

_ADDED: dict[str, dict[str, Any]] = {
    "hopp.State": {"physical": False, "withdrawn": []},
    "hopp.View": {"unseen": [], "physical": False, "withdrawn": []},
    "hopp.Deal": {"physical": False},
    "hamsters.State": {"physical": False, "withdrawn": []},
    "hamsters.View": {"physical": False, "withdrawn": []},
    "hamsters.Deal": {"physical": False},
    "Match": {"position": None, "id": "0", "notes": [], "forfeited": []},
}
_RESIGNS = re.compile(rf"\s*({PLAYER.pattern})\s*resigns\s*", re.IGNORECASE)


def check_format(version: object) -> None:
    """Refuse a format version that this release does not know."""
    if type(version) is int and FORMAT < version < 10**6:
        raise InvalidFormat(
            f"format {version} is newer than this release of hippo-rules, which reads up to format "
            f"{FORMAT}: upgrade it"
        )
    if type(version) is not int or not 1 <= version <= FORMAT:
        raise InvalidFormat(mismatch("format", f"a number from 1 to {FORMAT}", version))


def upgraded(data: Any) -> Any:
    """Bring plain data up to date. If it tells no format, it may be of any."""
    if type(data) is list:
        return list(map(upgraded, data))
    if type(data) is not dict or data.get("format") == FORMAT:
        return data
    new = {key: upgraded(part) for key, part in data.items()}
    # What cannot be upgraded is damaged, and the reader will name the place.
    with suppress(LookupError, TypeError):
        if new["type"] == "Resigned":
            kept = {key: new[key] for key in new.keys() - {"rule", "outcome"}}
            return kept | {"type": "Withdrawal"}
        new = _ADDED[new["type"]] | new
        if new["type"] == "Match" and type(new["actions"]) is list:
            resigned = [resignation(action) for action in new["actions"]]
            new["actions"] = [it for it, no in zip(new["actions"], resigned, strict=True) if not no]
            new["forfeited"] = new["forfeited"] + [it.seat for it in resigned if it]
        if new["type"].endswith(".View") and "resigned" in new:
            new["withdrawn"] = sorted({*new["withdrawn"], *new["resigned"]})
            del new["resigned"]
        if new["type"] == "hopp.View" and "unseen" not in data:
            new |= _unseen(new, new.pop("unnamed", None))
    return new


def _unseen(view: dict[str, Any], unnamed: list[int] | None) -> dict[str, Any]:
    """Tell a Hopp view's unseen slots. A dealt game's view knew them only if it had recall."""
    if unnamed is not None:
        return {"unseen": unnamed, "physical": True}
    elsewhere = view["pile_size"] + len(view["discarded"]) + sum(map(len, view["penalties"]))
    gap = view["bird"] if len(view["options"]["deck"]) - elsewhere < len(view["circle"]) else None
    unknown = [slot for slot, card in enumerate(view["circle"]) if card is None and slot != gap]
    return {"unseen": unknown if view["recall"] else []}


class Resignation(NamedTuple):
    """A line such as `p2 resigns`."""

    seat: int

    def __str__(self) -> str:
        return f"{player(self.seat)} resigns"


def resignation(text: str) -> Resignation | None:
    """Read a resignation, if the text is one."""
    return Resignation(PLAYER.read(found[1])) if (found := _RESIGNS.fullmatch(text)) else None


class Resignations:
    """Takes the resignations out of a record's moves, as those are read.

    Attributes:
        seats: Who resigned, in order, each with the index that this had among the moves.
    """

    def __init__(self, version: int | None) -> None:
        self.seats: dict[int, int] = {}
        self._played_on = version is not None and version < FORMAT
        self._read = self._end_of_play = 0

    def takes(self, move: object) -> bool:
        """Tell whether the next move is a resignation, which is then not to be played."""
        self._read += 1
        if isinstance(move, Resignation):
            if self.seats.setdefault(move.seat, self._read - 1) != self._read - 1:
                raise InvalidFormat(f"{player(move.seat)} has already resigned")
            return True
        if self.seats and not self._played_on and not isinstance(move, Withdrawal):
            seat = next(iter(self.seats))
            raise InvalidFormat(
                f"nobody can tell whose move this is after '{Resignation(seat)}'. Write "
                f"'{Withdrawal(seat)}' there or, if that seat was played on, 'format: 3' at the top"
            )
        self._end_of_play = self._read
        return False

    def moved(self, notes: Iterable[Note], withdrawn: Collection[int]) -> Iterator[Note]:
        """Keep the notes in their places. Those of a final resignation go to its withdrawal."""
        played = self._read - len(self.seats)
        leaving = [index for seat, index in self.seats.items() if seat not in withdrawn]
        for note in notes:
            if note.key != MOVE:
                yield note
            elif note.index < self._end_of_play:
                gone = sum(index < note.index for index in self.seats.values())
                yield attrs.evolve(note, index=note.index - gone)
            else:
                index = played + sum(index < note.index for index in leaving)
                beside = note.beside and note.beside.replace("resigns", "withdraws")
                yield attrs.evolve(note, index=index, beside=beside)
