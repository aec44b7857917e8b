"""Figures as columns of text and as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence

import attrs

from hippo_rules.core.errors import printable
from hippo_rules.core.shapes import non_defaults
from hippo_rules.render.typesetting import aligned
from hippo_rules.simulation.figures import Standing

Row = tuple[object, ...]

_FORMULA_STARTS = ("=", "+", "-", "@")


def house_rules(options: object) -> list[tuple[str, str]]:
    """Give the name and the written value of each option that is not at its default."""
    return [(name, _written(value)) for name, value in non_defaults(options).items()]


def as_text(*rows: Sequence[str]) -> str:
    """Lay rows out in columns."""
    return "\n".join(map(str.rstrip, aligned(rows)))


def standings_text(heading: str, standings: Sequence[Standing]) -> str:
    """Lay out the wins and scores of bots or of seats."""
    rows = [(printable(each.name), str(each.share), str(each.score)) for each in standings]
    return as_text((heading, "wins (95% interval)", "score"), *rows)


def standings_rows(section: str, standings: Sequence[Standing]) -> Iterator[Row]:
    """Give a row of CSV for each figure of each bot or seat."""
    for index, each in enumerate(standings):
        share = {"share": each.share.value, "low": each.share.low, "high": each.share.high}
        score = {f"score_{name}": value for name, value in attrs.asdict(each.score).items()}
        for measure, figure in {"wins": each.wins, **share, **score}.items():
            yield section, index, each.name, measure, figure


def as_csv(rows: Iterable[Row]) -> str:
    """Write one figure a row, which suits a pivot table and lets reports be stacked."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(("section", "index", "name", "measure", "value"))
    writer.writerows([map(_inert, row) for row in rows])
    return text.getvalue()


def _written(value: object) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key}: {item}" for key, item in value.items()) + "}"
    return printable(str(value))


def _inert(cell: object) -> object:
    """Keep a spreadsheet from running a name as a formula."""
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
