"""What `greedy` and `search` need to know about a game beyond its rules, and how to rate a lead."""

from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from typing import Any, Protocol

from hippo_rules.bots.dice import Dice

# The swing of a finished game. It makes a wider win slightly better, but not worth any risk.
_LEAST_SWING = 0.1


class Strategy(Protocol):
    """One game's rules of thumb. A module can be one."""

    def rate(self, view: Any, /) -> list[float]:
        """Rate each legal action at a glance, in points."""

    def forget(self, view: Any, remembers: Callable[[], bool], /) -> Any:
        """Hide each face-down card of the view for which `remembers()` is false."""

    def shortlist(self, ranked: Sequence[tuple[Any, float]], /) -> Sequence[tuple[Any, float]]:
        """Of the actions with their ratings, best first, keep those that deserve playouts."""

    def worlds(self, view: Any, dice: Dice, /) -> Iterator[Callable[[Any], float]]:
        """Sample what the view hides, again and again.

        Each sample comes as a function that plays an action and a bounded number of moves after
        it, and gives the mover's `prospect`.
        """


def prospect(
    scores: Sequence[int], seat: int, swing: float, withdrawn: Sequence[int] = ()
) -> float:
    """Rate a seat's lead over the best rival that has not withdrawn, from -1, lost, to 1, won.

    `swing` tells by about how many points the rest of the game may still move the lead.
    """
    rivals = [score for at, score in enumerate(scores) if at != seat and at not in withdrawn]
    lead = scores[seat] - max(rivals)
    # Unlike `exp`, `sqrt` rounds alike on every machine, so a seed repeats everywhere.
    return lead / sqrt(lead * lead + swing * swing + _LEAST_SWING * _LEAST_SWING)
