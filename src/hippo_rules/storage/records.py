"""The record: a match as text that a person can read and type."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from hippo_rules.core.checks import conform
from hippo_rules.core.errors import HippoRulesError, InvalidFormat, InvalidSetup, located, quote
from hippo_rules.core.game import withdrawn
from hippo_rules.core.notation import player
from hippo_rules.core.shapes import Seat, Seed, Shape, non_defaults, shape_of, shapes_of
from hippo_rules.match.history import first_moment
from hippo_rules.match.matches import AnyMatch, restored
from hippo_rules.match.notes import HEADERS_END, MOVE, TOP, Note
from hippo_rules.match.setups import Setup, checked_name
from hippo_rules.match.steps import after_move, check_seated
from hippo_rules.storage import spelling, upgrades
from hippo_rules.storage.record_lines import Line, RecordLines
from hippo_rules.storage.record_moves import Numbering
from hippo_rules.storage.text import decoded, loadable

_Place = tuple[str, int]
_END = "the end", 0


def write_record(match: AnyMatch) -> str:
    """Write the set-up, with only those options that differ from the defaults, then the moves."""
    setup = match._setup
    is_dealt = setup.position is None and not match.physical
    settings = {
        "format": [str(upgrades.FORMAT)],
        "game": [setup.game],
        "player": [spelling.write_text(name) for name in setup.names],
        **({"seed": [str(setup.seed)]} if is_dealt else {"match_id": [str(setup.id)]}),
    }
    if setup.position is None:
        given = non_defaults(setup.options) | setup.deal_keywords()
        settings |= {key: spelling.write(value) for key, value in given.items()}
    else:
        from hippo_rules.storage.json_converter import converter  # Few records need cattrs.

        # A hash is escaped, or it would start a comment.
        position = json.dumps(converter.unstructure(setup.position)).replace("#", r"\u0023")
        settings["start_position"] = [position]
    if match._forfeited:
        settings["forfeited"] = [" ".join(map(player, match._forfeited))]
    header = {
        (key, index): f"{key}: {text}".rstrip()
        for key, texts in settings.items()
        for index, text in enumerate(texts)
    }
    lines = _annotated(header, map(str, match.actions), match._notes)
    return loadable("\n".join(lines).rstrip() + "\n")


def _annotated(
    header: Mapping[_Place, str], moves: Iterable[str], notes: Iterable[Note]
) -> Iterator[str]:
    """Yield a record's lines, with each note in its place."""
    played = {(MOVE, index): move for index, move in enumerate(moves)}
    lines = {(TOP, 0): None, **header, (HEADERS_END, 0): "", **played, _END: None}
    placed: defaultdict[_Place, list[Note]] = defaultdict(list)
    for note in notes:
        place, spare = (note.key, note.index), _END if note.key == MOVE else (HEADERS_END, 0)
        placed[place if place in lines else spare].append(note)
    for place, line in lines.items():
        comment = ""
        for note in placed.get(place, ()):
            if note.beside is None:
                yield note.text
            elif place in header or note.beside == line:
                comment += f"  {note.text}"
            else:  # Its move was taken back, or its option has the default.
                yield f"# {note.beside}  {note.text}"
        if line is not None:
            yield line + comment


def read_record(text: str | bytes) -> AnyMatch:
    """Replay a record, or raise `InvalidFormat` for the first line that does not fit."""
    record = RecordLines(decoded(text))
    try:
        now = first_moment(setup := _setup(record))
    except InvalidFormat:
        raise
    except (ValueError, TypeError) as error:  # A third game may use validators.
        raise InvalidFormat(f"{_blamed(record.header, error)}: {error}") from error
    numbering, resignations = Numbering(record.game), upgrades.Resignations(record.format)
    for line, number, move in record.moves():
        try:
            if number is not None:
                numbering.check(number, now)
            if resignations.takes(move):
                check_seated(now, move.seat)
            else:
                now = after_move(record.game, now, move)
        except HippoRulesError:
            with located(line.place):  # Only here, since entering it for each move takes long.
                raise
    notes = tuple(resignations.moved(record.notes, withdrawn(now.state)))
    return restored(setup, now, notes, [*_forfeited(record), *resignations.seats])


def _forfeited(record: RecordLines) -> tuple[int, ...]:
    for line in record.header.get("forfeited", ()):
        with located(line.place):
            seats = list(map(spelling.seat, spelling.read([line.value], shape_of(tuple[str, ...]))))
            return tuple(conform(seats, tuple[Seat, ...], "forfeited"))
    return ()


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
    # A name may end in anything, so a mark is punctuation only if every setting ends in it.
    ends = {line.value.rstrip()[-1:] for settings in record.header.values() for line in settings}
    marked = len(ends) == 1 and ends <= set(spelling.TERMINATORS)
    for line in lines:
        with located(line.place):
            typed = line.value.rstrip()[:-1] if marked else line.value
            names.append(checked_name(spelling.read_text(typed), "player"))
    return names


def _position(record: RecordLines) -> Any:
    from hippo_rules.storage import json_reading  # Few records need cattrs.

    [line] = record.header["start_position"]
    with located(f"{line.place}: start_position"):
        return json_reading.read(json_reading.parse_json(line.value), (record.game.INFO.state,))


def _lines(record: RecordLines, key: str) -> list[Line]:
    if key in record.header:
        return record.header[key]
    if not (first := record.first_move):
        raise InvalidFormat(f"the record has no line '{key}: ...'")
    raise InvalidFormat(
        f"{first.place}: expected a line '{key}: ...' before the moves, got {quote(first.text)}"
    )


def _values(record: RecordLines, shapes: Mapping[str, Shape]) -> dict[str, Any]:
    values = {}
    for key in filter(shapes.__contains__, record.header):
        lines = record.header[key]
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
