"""Turn a lead into the prospect of winning."""

from collections.abc import Sequence
from math import sqrt

# A finished game keeps the slightest slope: a wider win is preferred, but is not worth a risk.
_LEAST_SWING = 0.1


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
