"""The record: a match as text that a person can read and type."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from hippo_rules.core.errors import InvalidFormat, InvalidSetup, located, quote
from hippo_rules.core.shapes import Seed, Shape, non_defaults, shape_of, shapes_of
from hippo_rules.match.notes import Note, annotated
from hippo_rules.match.setups import Setup, checked_name
from hippo_rules.match.sheets import Line, Sheet
from hippo_rules.plaintext import spelling
from hippo_rules.plaintext.decoding import loadable


def write(setup: Setup, actions: Sequence[object], notes: Iterable[Note]) -> str:
    """Write the set-up, with only those options that differ from the defaults, then the moves."""
    settings = {
        "format": [str(setup.format(actions))],
        "game": [setup.game],
        "player": [spelling.write_text(name) for name in setup.names],
        **({"seed": [str(setup.seed)]} if setup.is_dealt else {"match_id": [str(setup.id)]}),
    }
    if setup.position is None:
        given = non_defaults(setup.options) | setup.deal_keywords()
        settings |= {key: spelling.write(value) for key, value in given.items()}
    else:
        from hippo_rules.plaindata.converter import converter  # Few records need cattrs.

        # An escaped hash cannot be taken for a comment.
        settings["start_position"] = [
            json.dumps(converter.unstructure(setup.position)).replace("#", r"\u0023")
        ]
    header = {
        (key, index): f"{key}: {text}".rstrip()
        for key, texts in settings.items()
        for index, text in enumerate(texts)
    }
    return loadable("\n".join(annotated(header, map(str, actions), notes)).rstrip() + "\n")


def read(record: str) -> tuple[Setup, list[tuple[str, Any]], tuple[Note, ...]]:
    """Read the set-up, the moves with their places, and the notes."""
    sheet = Sheet(record)
    try:
        setup = _setup(sheet)
        setup.first_state()
    except (InvalidSetup, ValueError, TypeError) as error:  # A third game may use validators.
        raise InvalidFormat(f"{_blamed(sheet.header, error)}: {error}") from error
    return setup, *sheet.played()


def _setup(sheet: Sheet) -> Setup:
    info, names = sheet.game.INFO, _names(sheet)
    options, deal = _values(sheet, shapes_of(info.options)), _values(sheet, shapes_of(info.deal))
    if "start_position" in sheet.header:
        if spare := [*options, *deal, *sheet.header.keys() & {"seed"}]:
            place = sheet.header[spare[0]][0].place
            raise InvalidFormat(f"{place}: {spare[0]} cannot be given beside a position")
        return Setup.of_position(_position(sheet), names, _seed(sheet))
    if not any(deal.values()):
        _lines(sheet, "seed")
    return Setup.checked(sheet.game, names, _seed(sheet), info.options(**options), deal)


def _seed(sheet: Sheet) -> int:
    given = _values(sheet, dict.fromkeys(("seed", "match_id"), shape_of(Seed)))
    seed: int = given.get("seed", given.get("match_id", 0))
    return seed


def _names(sheet: Sheet) -> list[str]:
    lines, names = _lines(sheet, "player"), []
    if len(lines) > sheet.game.INFO.players[-1]:
        return ["?"] * len(lines)  # Only their number matters, to the error.
    # A name may end in anything, so a mark is punctuation only if every setting ends in it.
    ends = {line.value.rstrip()[-1:] for settings in sheet.header.values() for line in settings}
    marked = len(ends) == 1 and ends <= set(spelling.TERMINATORS)
    for line in lines:
        with located(line.place):
            typed = line.value.rstrip()[:-1] if marked else line.value
            names.append(checked_name(spelling.read_text(typed), "player"))
    return names


def _position(sheet: Sheet) -> Any:
    from hippo_rules.plaindata import reading  # Few records need cattrs.

    line = _only(sheet, "start_position")
    with located(f"{line.place}: start_position"):
        return reading.read(reading.parse_json(line.value), (sheet.game.INFO.state,))


def _lines(sheet: Sheet, key: str) -> list[Line]:
    if key in sheet.header:
        return sheet.header[key]
    if not sheet.moves:
        raise InvalidFormat(f"the record has no line '{key}: ...'")
    first = sheet.moves[0]
    raise InvalidFormat(
        f"{first.place}: expected a line '{key}: ...' before the moves, got {quote(first.text)}"
    )


def _only(sheet: Sheet, key: str) -> Line:
    first, *others = sheet.header[key]
    if others:
        raise InvalidFormat(f"{others[0].place}: {key} was already given on {first.place}")
    return first


def _values(sheet: Sheet, shapes: Mapping[str, Shape]) -> dict[str, Any]:
    values = {}
    for key in filter(shapes.__contains__, sheet.header):
        lines = sheet.header[key] if spelling.takes_lines(shapes[key]) else [_only(sheet, key)]
        with located(f"{lines[0].place}: {key}"):
            values[key] = spelling.read([line.value for line in lines], shapes[key])
    return values


def _blamed(header: Mapping[str, list[Line]], error: Exception) -> str:
    """Find the line of the field at fault or, if that has its default, of one that it must fit."""
    if isinstance(error, InvalidSetup):
        for field in (error.field, *error._problem.related, "players"):
            if lines := header.get("player" if field == "players" else str(field)):
                return lines[-1 if error.index is None else min(error.index, len(lines) - 1)].place
    return "the set-up"
