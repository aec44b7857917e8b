"""What a simulation found, and how it is written as text, CSV and JSON."""

import csv
import io
import json
import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import attrs

from hippo_rules.core.errors import InvalidSetup, printable
from hippo_rules.core.game import AnyGame
from hippo_rules.core.notation import player
from hippo_rules.core.shapes import non_defaults
from hippo_rules.core.values import FrozenMap
from hippo_rules.render.typesetting import aligned
from hippo_rules.simulation.batches import Plan, Totals
from hippo_rules.simulation.stats import Share, Standing, Summary, standings, summary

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
        never_chosen_by_bot: In the order of `bots`, the kinds that were legal for a bot and that it
            never chose. For that bot, the report says nothing of what those actions would do.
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
    never_chosen_by_bot: tuple[tuple[str, ...], ...] = ()
    from_position: bool = False

    @property
    def finished(self) -> int:
        """How many games were played to the end."""
        return self.games - self.cut_off

    @property
    def never_chosen(self) -> tuple[str, ...]:
        """The kinds of action that at least one of the bots never chose, though they were legal."""
        return tuple(sorted({kind for kinds in self.never_chosen_by_bot for kind in kinds}))

    def __str__(self) -> str:
        heading = f"{self._headline()}, seed {self.seed}"
        if given := _house_rules(self.options):
            heading += "\nhouse rules: " + ", ".join(f"{name}={value}" for name, value in given)
        if not (finished := self.finished):
            return f"{heading}\n\nNo game finished, so there are no results."
        fired = [(rule, f"{count / finished:.3f}") for rule, count in self.rules.items() if count]
        chosen = [(kind, f"{count / finished:.3f}") for kind, count in self.actions.items()]
        for bot, kinds in dict.fromkeys(zip(self.bots, self.never_chosen_by_bot, strict=False)):
            if kinds:
                heading += f"\nlegal, but never chosen by {printable(bot)}: {', '.join(kinds)}"
        blocks = [
            heading,
            _standings_text("bot", self.by_bot),
            _standings_text("seat", self.by_seat),
            _as_text(
                ("actions a game", str(self.length)),
                ("tie-breaks", str(Share.of(self.tie_breaks, finished))),
                ("shared wins", str(Share.of(self.shared_wins, finished))),
            ),
            _as_text(("action (phase)", "times a game"), *chosen),
            _as_text(("rule", "events a game"), *fired),
        ]
        return "\n\n".join(blocks)

    def to_csv(self) -> str:
        """Write every figure as a row of `section, index, name, measure, value`."""
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(("section", "index", "name", "measure", "value"))
        writer.writerows([map(_inert, row) for row in self._rows()])
        return text.getvalue()

    def to_json(self) -> str:
        """Write the attributes as JSON. The seed is a string, as JavaScript would round it."""
        from hippo_rules.storage.json_saves import to_dict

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
            MissingExtra: If matplotlib is not installed.
            OSError: If the file cannot be written.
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

    def _rows(self) -> Iterator[tuple[object, ...]]:
        for measure in ("games", "finished", "cut_off", "max_steps", "tie_breaks", "shared_wins"):
            yield "run", "", self.game, measure, getattr(self, measure)
        yield "run", "", self.game, "seed", self.seed
        if self.from_position:
            yield "run", "", self.game, "from_position", 1
        for name, value in _house_rules(self.options):
            yield "option", "", name, "value", value
        yield from _standings_rows("bot", self.by_bot)
        yield from _standings_rows("seat", self.by_seat)
        if self.length:
            for measure, figure in attrs.asdict(self.length).items():
                yield "length", "", "actions", measure, figure
        counted = {"rule": self.rules, "event": self.events, "action": self.actions}
        for section, counts in counted.items():
            for name, count in counts.items():
                yield section, "", name, "count", count
        for bot, kinds in enumerate(self.never_chosen_by_bot):
            yield from (("action", bot, kind, "never_chosen", 1) for kind in kinds)


def build_report(game: AnyGame, plan: Plan, names: tuple[str, ...], totals: Totals) -> Report:
    """Turn the totals into figures, in an order that does not depend on which batch came first."""
    chosen = Counter[str]()
    unchosen = sorted(key for key, count in totals.actions.items() if not count)
    for (_, kind), count in totals.actions.items():
        chosen[kind] += count
    players = len({seat for seat, *_ in totals.seats})
    return Report(
        game=game.INFO.name,
        options=plan.options,
        bots=names,
        seed=plan.seed,
        max_steps=plan.max_steps,
        games=totals.games["started"],
        cut_off=totals.games["cut_off"],
        by_bot=tuple(standings(names, totals.bots)),
        by_seat=tuple(standings([player(seat) for seat in range(players)], totals.seats)),
        length=summary(totals.lengths) if totals.lengths else None,
        tie_breaks=totals.games["tie_breaks"],
        shared_wins=totals.games["shared_wins"],
        rules=_counts([rule.id for rule in game.INFO.rules], totals.rules),
        events=_counts([kind.__name__ for kind in game.INFO.events], totals.events),
        actions=_counts([], chosen),
        never_chosen_by_bot=tuple(
            tuple(kind for bot, kind in unchosen if bot == index) for index in range(len(names))
        ),
        from_position=plan.start is not None,
    )


def _counts(declared: list[str], seen: Mapping[str, int]) -> Mapping[str, int]:
    return FrozenMap((name, seen.get(name, 0)) for name in (*declared, *sorted(seen)))


def _house_rules(options: object) -> list[tuple[str, str]]:
    """Give the name and the written value of each option that is not at its default."""
    return [(name, _written(value)) for name, value in non_defaults(options).items()]


def _as_text(*rows: Sequence[str]) -> str:
    """Lay rows out in columns."""
    return "\n".join(aligned(rows))


def _standings_text(heading: str, standings: Sequence[Standing]) -> str:
    """Lay out the wins and scores of bots or of seats."""
    rows = [(printable(each.name), str(each.share), str(each.score)) for each in standings]
    return _as_text((heading, "wins (95% interval)", "score"), *rows)


def _standings_rows(section: str, standings: Sequence[Standing]) -> Iterator[tuple[object, ...]]:
    """Give a row of CSV for each figure of each bot or seat."""
    for index, each in enumerate(standings):
        share = {"share": each.share.value, "low": each.share.low, "high": each.share.high}
        score = {f"score_{name}": value for name, value in attrs.asdict(each.score).items()}
        for measure, figure in {"wins": each.wins, **share, **score}.items():
            yield section, index, each.name, measure, figure


def _written(value: object) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key}: {item}" for key, item in value.items()) + "}"
    return printable(str(value))


def _inert(cell: object) -> object:
    """Keep a spreadsheet from running a name as a formula."""
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
