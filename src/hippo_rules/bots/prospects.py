"""Turn a lead into the prospect of winning."""

from collections.abc import Sequence
from math import sqrt

# Even a finished game keeps a little slope, so that a wider win and a narrower loss are preferred.
_LEAST_SWING = 0.5


def prospect(scores: Sequence[int], seat: int, swing: float) -> float:
    """Rate a seat's lead over its best rival from -1, lost, to 1, won.

    Args:
        scores: The scores so far, by seat.
        seat: Whose prospect it is.
        swing: By about how many points the rest of the game may still move the lead.
    """
    lead = scores[seat] - max([*scores[:seat], *scores[seat + 1 :]])
    # Unlike `exp`, `sqrt` rounds alike on every machine, so a seed repeats everywhere.
    return lead / sqrt(lead * lead + swing * swing + _LEAST_SWING * _LEAST_SWING)
