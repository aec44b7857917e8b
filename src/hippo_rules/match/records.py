"""The record: a match as text that a person can read and type."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from hippo_rules.core.checks import conform
from hippo_rules.core.errors import InvalidFormat, InvalidSetup, located, quote
from hippo_rules.core.shapes import Seed, Shape, non_defaults, shape_of, shapes_of
from hippo_rules.match.record_lines import Line, Note, RecordLines, annotated
from hippo_rules.match.setups import Setup, checked_name
from hippo_rules.serialisation import decoding, spelling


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
        from hippo_rules.serialisation.converter import converter  # Few records need cattrs.

        # A hash is escaped, or it would start a comment.
        settings["start_position"] = [
            json.dumps(converter.unstructure(setup.position)).replace("#", r"\u0023")
        ]
    header = {
        (key, index): f"{key}: {text}".rstrip()
        for key, texts in settings.items()
        for index, text in enumerate(texts)
    }
    lines = annotated(header, map(str, actions), notes)
    return decoding.loadable("\n".join(lines).rstrip() + "\n")


def read(text: str) -> tuple[Setup, list[tuple[str, Any]], tuple[Note, ...]]:
    """Read the set-up, the moves with their places, and the notes."""
    record = RecordLines(text)
    try:
        setup = _setup(record)
        setup.first_state()
    except (InvalidSetup, ValueError, TypeError) as error:  # A third game may use validators.
        raise InvalidFormat(f"{_blamed(record.header, error)}: {error}") from error
    return setup, *record.played()


def _setup(record: RecordLines) -> Setup:
    info, names = record.game.INFO, _names(record)
    options, deal = _values(record, shapes_of(info.options)), _values(record, shapes_of(info.deal))
    if "start_position" in record.header:
        if spare := [*options, *deal, *record.header.keys() & {"seed"}]:
            place = record.header[spare[0]][0].place
            raise InvalidFormat(f"{place}: {spare[0]} cannot be given beside a position")
        return Setup.of_position(_position(record), names, record.game, _seed(record))
    if not any(deal.values()):
        _lines(record, "seed")
    house_rules = info.options(**spelling.with_seats(options))
    return Setup.checked(record.game, names, _seed(record), house_rules, deal)


def _seed(record: RecordLines) -> Any:
    given = _values(record, dict.fromkeys(("seed", "match_id"), shape_of(Seed)))
    key = "seed" if "seed" in given else "match_id"
    return conform(given.get(key, 0), Seed, key)


def _names(record: RecordLines) -> list[str]:
    lines, names = _lines(record, "player"), []
    if len(lines) > record.game.INFO.players[-1]:
        return ["?"] * len(lines)  # Too many: the error will tell only their number.
    # A name may end in anything, so a mark is punctuation only if every setting ends in it.
    ends = {line.value.rstrip()[-1:] for settings in record.header.values() for line in settings}
    marked = len(ends) == 1 and ends <= set(spelling.TERMINATORS)
    for line in lines:
        with located(line.place):
            typed = line.value.rstrip()[:-1] if marked else line.value
            names.append(checked_name(spelling.read_text(typed), "player"))
    return names


def _position(record: RecordLines) -> Any:
    from hippo_rules.serialisation import reading  # Few records need cattrs.

    line = _only(record, "start_position")
    with located(f"{line.place}: start_position"):
        return reading.read(reading.parse_json(line.value), (record.game.INFO.state,))


def _lines(record: RecordLines, key: str) -> list[Line]:
    if key in record.header:
        return record.header[key]
    if not record.moves:
        raise InvalidFormat(f"the record has no line '{key}: ...'")
    first = record.moves[0]
    raise InvalidFormat(
        f"{first.place}: expected a line '{key}: ...' before the moves, got {quote(first.text)}"
    )


def _only(record: RecordLines, key: str) -> Line:
    first, *others = record.header[key]
    if others:
        raise InvalidFormat(f"{others[0].place}: {key} was already given on {first.place}")
    return first


def _values(record: RecordLines, shapes: Mapping[str, Shape]) -> dict[str, Any]:
    values = {}
    for key in filter(shapes.__contains__, record.header):
        lines = record.header[key] if spelling.takes_lines(shapes[key]) else [_only(record, key)]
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
