"""A report as text and as CSV."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

import attrs

from hippo_rules.core.errors import printable
from hippo_rules.settings import changed
from hippo_rules.simulation.figures import Share, Standing

if TYPE_CHECKING:
    from hippo_rules.simulation.report import Report

_FORMULA_STARTS = ("=", "+", "-", "@")


def headline(report: "Report") -> str:
    """Say what was played."""
    games = "1 game" if report.games == 1 else f"{report.games:,} games"
    return f"{report.game}: {games}, {report.cut_off:,} cut off at {report.max_steps:,} steps"


def as_text(report: "Report") -> str:
    """Lay a report out in columns."""
    blocks = [f"{headline(report)}, seed {report.seed}"]
    if given := _house_rules(report):
        blocks[0] += "\nhouse rules: " + ", ".join(f"{name}={value}" for name, value in given)
    if not (finished := report.finished):
        return f"{blocks[0]}\n\nNo game finished, so there are no results."
    facts = [
        ("actions a game", str(report.length)),
        ("tie-breaks", str(Share.of(report.tie_breaks, finished))),
        ("shared wins", str(Share.of(report.shared_wins, finished))),
    ]
    fired = [(rule, f"{count / finished:.3f}") for rule, count in report.rules.items() if count]
    blocks += [
        _standings("bot", report.by_bot),
        _standings("seat", report.by_seat),
        _columns(facts),
        _columns([("rule", "events a game"), *fired]),
    ]
    return "\n\n".join(blocks)


def as_csv(report: "Report") -> str:
    """Write one figure a row, which suits a pivot table and lets reports be stacked."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(("section", "index", "name", "measure", "value"))
    writer.writerows([map(_inert, row) for row in _rows(report)])
    return text.getvalue()


def _house_rules(report: "Report") -> list[tuple[str, str]]:
    return [(name, _written(value)) for name, value in changed(report.options).items()]


def _written(value: object) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key}: {item}" for key, item in value.items()) + "}"
    return printable(str(value))


def _standings(heading: str, standings: Sequence[Standing]) -> str:
    rows = [(printable(each.name), str(each.share), str(each.score)) for each in standings]
    return _columns([(heading, "wins (95% interval)", "score"), *rows])


def _columns(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _rows(report: "Report") -> Iterator[tuple[object, ...]]:
    for measure in ("games", "finished", "cut_off", "max_steps", "tie_breaks", "shared_wins"):
        yield "run", "", report.game, measure, getattr(report, measure)
    yield "run", "", report.game, "seed", report.seed
    for name, value in _house_rules(report):
        yield "option", "", name, "value", value
    for section, standings in (("bot", report.by_bot), ("seat", report.by_seat)):
        for index, each in enumerate(standings):
            share = {"share": each.share.value, "low": each.share.low, "high": each.share.high}
            score = {f"score_{name}": value for name, value in attrs.asdict(each.score).items()}
            for measure, figure in {"wins": each.wins, **share, **score}.items():
                yield section, index, each.name, measure, figure
    if report.length:
        for measure, figure in attrs.asdict(report.length).items():
            yield "length", "", "actions", measure, figure
    for section, counts in (("rule", report.rules), ("event", report.events)):
        for name, count in counts.items():
            yield section, "", name, "count", count


def _inert(cell: object) -> object:
    """Keep a spreadsheet from running a name as a formula."""
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
