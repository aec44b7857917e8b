"""Running totals. They are exact, so the order in which games are added cannot show."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import sqrt
from typing import Self

import attrs

from hippo_rules.core.game import EventLike
from hippo_rules.core.results import Outcome
from hippo_rules.simulation.figures import Share, Standing, Summary

Decision = tuple[object, frozenset[type], type]
"""The phase if the game has any, the classes of the legal actions, and that of the one chosen."""

_TIE_BREAK_RULE = ".tie-break"


@attrs.define
class Moments:
    """Enough about a series of whole numbers to sum it up, in constant space."""

    count: int = 0
    total: int = 0
    squares: int = 0
    least: int = 0
    most: int = 0

    def add(self, number: int) -> None:
        self.merge(Moments(1, number, number * number, number, number))

    def merge(self, other: "Moments") -> None:
        if other.count:
            self.least = min(self.least, other.least) if self.count else other.least
            self.most = max(self.most, other.most) if self.count else other.most
            self.count += other.count
            self.total += other.total
            self.squares += other.squares

    def summary(self) -> Summary:
        deviation = sqrt(self.count * self.squares - self.total**2) / self.count
        return Summary(self.total / self.count, deviation, self.least, self.most)


@attrs.define
class Results:
    """The wins and scores of one bot or one seat."""

    wins: Fraction = Fraction(0)
    scores: Moments = attrs.Factory(Moments)

    def add(self, outcome: Outcome, seat: int) -> None:
        if seat in outcome.winners:
            self.wins += Fraction(1, len(outcome.winners))
        self.scores.add(outcome.scores[seat])

    def merge(self, other: Self) -> None:
        self.wins += other.wins
        self.scores.merge(other.scores)

    def standing(self, name: str) -> Standing:
        wins = float(self.wins)
        return Standing(name, wins, Share.of(wins, self.scores.count), self.scores.summary())


@attrs.define
class Tally:
    """All that is kept of any number of games. A game that was cut off adds to `cut_off` alone."""

    cut_off: int = 0
    tie_breaks: int = 0
    shared_wins: int = 0
    lengths: Moments = attrs.Factory(Moments)
    bots: defaultdict[int, Results] = attrs.Factory(lambda: defaultdict(Results))
    seats: defaultdict[int, Results] = attrs.Factory(lambda: defaultdict(Results))
    rules: Counter[str] = attrs.Factory(Counter)
    events: Counter[str] = attrs.Factory(Counter)
    actions: Counter[str] = attrs.Factory(Counter)

    @property
    def games(self) -> int:
        return self.lengths.count + self.cut_off

    def add(
        self, outcome: Outcome, seating: Sequence[int], length: int, events: Sequence[EventLike]
    ) -> None:
        """Count a finished game, in which `seating` gives each seat's bot."""
        for seat, bot in enumerate(seating):
            self.bots[bot].add(outcome, seat)
            self.seats[seat].add(outcome, seat)
        rules = [event.rule for event in events]
        self.tie_breaks += any(rule.endswith(_TIE_BREAK_RULE) for rule in set(rules))
        self.shared_wins += len(outcome.winners) > 1
        self.lengths.add(length)
        self.rules.update(rules)
        self.events.update([type(event).__name__ for event in events])

    def add_decisions(self, decisions: Sequence[Decision]) -> None:
        """Count a finished game's actions. A kind that was legal gets an entry, if only a 0.

        The phase is part of the kind: a free peek from a lookout must not pass for a paid one.
        """
        for (phase, legal, chosen), count in Counter(decisions).items():
            for kind in legal:
                name = kind.__name__ if phase is None else f"{kind.__name__} ({phase})"
                self.actions[name] += count if kind is chosen else 0

    def merge(self, other: Self) -> None:
        self.cut_off += other.cut_off
        self.tie_breaks += other.tie_breaks
        self.shared_wins += other.shared_wins
        self.lengths.merge(other.lengths)
        for mine, theirs in ((self.bots, other.bots), (self.seats, other.seats)):
            for index, results in theirs.items():
                mine[index].merge(results)
        self.rules.update(other.rules)
        self.events.update(other.events)
        self.actions.update(other.actions)
