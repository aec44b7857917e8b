"""What a simulation found."""

import json
import os
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import attrs

from hippo_rules.core.errors import InvalidSetup
from hippo_rules.core.game import GameInfo
from hippo_rules.core.notation import player
from hippo_rules.core.values import FrozenMap
from hippo_rules.simulation import tables
from hippo_rules.simulation.batches import Plan
from hippo_rules.simulation.figures import Share, Standing, Summary
from hippo_rules.simulation.tally import Tally

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@attrs.frozen(kw_only=True)
class Report:
    """The figures of a simulation. `str(report)` lays them out for a terminal.

    A game that was cut off counts in `games` and `cut_off`, and nowhere else.

    Attributes:
        game: The game's name.
        options: The house rules.
        bots: The bots' names, in the order given.
        seed: The seed that gives this report again. No `repr` shows it.
        max_steps: The step limit.
        games: How many games were started.
        cut_off: How many of them were stopped at the step limit.
        by_bot: Wins and scores in the order of `bots`. Empty if no game finished.
        by_seat: Wins and scores by seat. Empty if no game finished.
        length: The actions in a game, or `None` if no game finished.
        tie_breaks: The games in which the rule `<game>.tie-break` called for more play.
        shared_wins: The games with more than one winner.
        rules: How many events each rule caused, by rule id.
        events: How many events of each kind there were, by class name.
        actions: How often each kind of action was chosen. A kind is a class in a phase, such as
            `"Peek (turn)"`, or just the class if the game's views have no `phase`. A kind that was
            never legal is left out.
        from_position: Whether the games began at a given position instead of a deal.
    """

    game: str
    options: Any
    bots: tuple[str, ...]
    seed: int = attrs.field(repr=False)
    max_steps: int
    games: int
    cut_off: int
    by_bot: tuple[Standing, ...]
    by_seat: tuple[Standing, ...]
    length: Summary | None
    tie_breaks: int
    shared_wins: int
    rules: Mapping[str, int]
    events: Mapping[str, int]
    actions: Mapping[str, int] = attrs.field(default=FrozenMap())
    from_position: bool = False

    @property
    def finished(self) -> int:
        """How many games were played to the end."""
        return self.games - self.cut_off

    @property
    def never_chosen(self) -> tuple[str, ...]:
        """The kinds of action that were legal and that no bot ever chose.

        The report says nothing about a rule that only these actions bring into play.
        """
        return tuple(kind for kind, count in self.actions.items() if not count)

    def __str__(self) -> str:
        heading = f"{self._headline()}, seed {self.seed}"
        if given := tables.house_rules(self.options):
            heading += "\nhouse rules: " + ", ".join(f"{name}={value}" for name, value in given)
        if not (finished := self.finished):
            return f"{heading}\n\nNo game finished, so there are no results."
        fired = [(rule, f"{count / finished:.3f}") for rule, count in self.rules.items() if count]
        chosen = [(kind, f"{count / finished:.3f}") for kind, count in self.actions.items()]
        if self.never_chosen:
            heading += "\nlegal, but never chosen: " + ", ".join(self.never_chosen)
        blocks = [
            heading,
            tables.standings_text("bot", self.by_bot),
            tables.standings_text("seat", self.by_seat),
            tables.as_text(
                ("actions a game", str(self.length)),
                ("tie-breaks", str(Share.of(self.tie_breaks, finished))),
                ("shared wins", str(Share.of(self.shared_wins, finished))),
            ),
            tables.as_text(("action (phase)", "times a game"), *chosen),
            tables.as_text(("rule", "events a game"), *fired),
        ]
        return "\n\n".join(blocks)

    def to_csv(self) -> str:
        """Write every figure as a row of `section, index, name, measure, value`."""
        return tables.as_csv(self._rows())

    def to_json(self) -> str:
        """Write the attributes as JSON. The seed is a string, as JavaScript would round it."""
        from hippo_rules.formats import to_dict

        fields = attrs.asdict(self, filter=lambda field, _: field.name != "options")
        fields |= {name: dict(getattr(self, name)) for name in ("rules", "events", "actions")}
        fields |= {"seed": str(self.seed), "never_chosen": self.never_chosen}
        whole = {"game": self.game, "options": to_dict(self.options), "finished": self.finished}
        return json.dumps(whole | fields, indent=2)

    def plot(self, path: str | os.PathLike[str] | None = None) -> "Figure":
        """Chart the win shares by bot and by seat, with their intervals. Needs the extra `plot`.

        Args:
            path: Where to save the chart, in the format of its suffix, such as `.svg` or `.png`.

        Returns:
            The matplotlib figure, which a notebook shows.

        Raises:
            InvalidSetup: If no game finished, or the suffix names no format.
        """
        from hippo_rules.simulation import charts

        if not self.finished:
            raise InvalidSetup("report: every game was cut off, so there is nothing to draw")
        figure = charts.win_shares(self._headline(), self.by_bot, self.by_seat)
        if path is not None:
            charts.save(figure, path)
        return figure

    def _headline(self) -> str:
        games = "1 game" if self.games == 1 else f"{self.games:,} games"
        games += " from a given position" if self.from_position else ""
        return f"{self.game}: {games}, {self.cut_off:,} cut off at {self.max_steps:,} steps"

    def _rows(self) -> Iterator[tables.Row]:
        for measure in ("games", "finished", "cut_off", "max_steps", "tie_breaks", "shared_wins"):
            yield "run", "", self.game, measure, getattr(self, measure)
        yield "run", "", self.game, "seed", self.seed
        if self.from_position:
            yield "run", "", self.game, "from_position", 1
        for name, value in tables.house_rules(self.options):
            yield "option", "", name, "value", value
        yield from tables.standings_rows("bot", self.by_bot)
        yield from tables.standings_rows("seat", self.by_seat)
        if self.length:
            for measure, figure in attrs.asdict(self.length).items():
                yield "length", "", "actions", measure, figure
        counted = {"rule": self.rules, "event": self.events, "action": self.actions}
        for section, counts in counted.items():
            for name, count in counts.items():
                yield section, "", name, "count", count
        for kind in self.never_chosen:
            yield "action", "", kind, "never_chosen", 1


def build_report(
    info: GameInfo[Any, Any, Any, Any, Any], plan: Plan, names: tuple[str, ...], tally: Tally
) -> Report:
    """Turn the totals into figures, in an order that does not depend on which batch came first."""
    return Report(
        game=info.name,
        options=plan.options,
        bots=names,
        seed=plan.seed,
        max_steps=plan.max_steps,
        games=tally.games,
        cut_off=tally.cut_off,
        by_bot=tuple(tally.bots[bot].standing(names[bot]) for bot in sorted(tally.bots)),
        by_seat=tuple(tally.seats[seat].standing(player(seat)) for seat in sorted(tally.seats)),
        length=tally.lengths.summary() if tally.lengths.count else None,
        tie_breaks=tally.tie_breaks,
        shared_wins=tally.shared_wins,
        rules=_counts([rule.id for rule in info.rules], tally.rules),
        events=_counts([kind.__name__ for kind in info.events], tally.events),
        actions=_counts([], tally.actions),
        from_position=plan.start is not None,
    )


def _counts(declared: list[str], seen: Mapping[str, int]) -> Mapping[str, int]:
    return FrozenMap((name, seen.get(name, 0)) for name in (*declared, *sorted(seen)))
