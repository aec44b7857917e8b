"""The statistics in a report: shares, summaries and standings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import sqrt
from statistics import NormalDist
from typing import Self

import attrs

from hippo_rules.core.errors import InvalidSetup

_Z = NormalDist().inv_cdf(0.975)


@attrs.frozen
class Share:
    """A proportion from 0 to 1, with its 95% Wilson interval.

    Attributes:
        value: The proportion seen.
        low: The lower end of the interval.
        high: The upper end of the interval.
    """

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, hits: float, trials: int) -> Self:
        """Estimate a proportion from `hits` in at least one trial, or raise `InvalidSetup`."""
        if not 0 <= hits <= trials > 0:
            raise InvalidSetup(f"there is no share of {hits} hits in {trials} trials")
        value = hits / trials
        centre = (hits + _Z**2 / 2) / (trials + _Z**2)
        reach = _Z * sqrt(hits * (1 - value) + _Z**2 / 4) / (trials + _Z**2)
        # At no hits or all hits, rounding must not leave the value outside its own interval.
        low = centre - reach if hits > 0 else 0.0
        return cls(value, low, centre + reach if hits < trials else 1.0)

    def __str__(self) -> str:
        return f"{self.value:.1%} ({self.low:.1%} to {self.high:.1%})"


@attrs.frozen
class Summary:
    """The statistics of a whole number that varies from game to game, such as a score.

    Attributes:
        mean: Its mean.
        deviation: Its standard deviation over the games played.
        least: The lowest seen.
        most: The highest seen.
    """

    mean: float
    deviation: float
    least: int
    most: int

    def __str__(self) -> str:
        return f"{self.mean:.1f} (sd {self.deviation:.1f}, {self.least} to {self.most})"


@attrs.frozen
class Standing:
    """How one bot, or one seat, did in the finished games.

    Attributes:
        name: The bot as it was given, or the seat as `p1`, `p2` and so on.
        wins: The games won. A win shared by `n` players counts `1/n` for each.
        share: `wins` as a share of the finished games.
        score: Its final scores.
    """

    name: str
    wins: float
    share: Share
    score: Summary


def summary(numbers: Counter[int]) -> Summary:
    """Sum up whole numbers, given how often each came up."""
    count, total = numbers.total(), sum(number * times for number, times in numbers.items())
    squares = sum(number * number * times for number, times in numbers.items())
    deviation = sqrt(count * squares - total**2) / count
    return Summary(total / count, deviation, min(numbers), max(numbers))


def standings(names: Sequence[str], results: Counter[tuple[int, int, int]]) -> Iterator[Standing]:
    """Sum up the results of each bot or seat, as `Totals` counts them."""
    for index, name in enumerate(names if results else ()):
        scores, wins = Counter[int](), Fraction(0)
        for (whose, score, winners), times in results.items():
            if whose == index:
                scores[score] += times
                wins += Fraction(times, winners) if winners else 0
        yield Standing(name, float(wins), Share.of(float(wins), scores.total()), summary(scores))
