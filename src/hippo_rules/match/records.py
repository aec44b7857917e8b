"""The record: a match as text that a person can read and type."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from hippo_rules.core.errors import InvalidFormat, InvalidSetup, located, quote, unknown_key
from hippo_rules.core.game import AnyGame
from hippo_rules.core.shapes import Seed, Shape, keywords, non_defaults, shape_of, shapes_of
from hippo_rules.match.setups import Setup, checked_name
from hippo_rules.plaintext import spelling
from hippo_rules.plaintext.decoding import LINE_END, decoded, loadable
from hippo_rules.plaintext.versions import check_format, format_of
from hippo_rules.registry import GAMES, find_game

_OWN_KEYS = ("format", "game", "player", "seed")
_SETTING = re.compile(r"([^\W\d][\w\s-]*):(.*)")
_MOVE_NUMBER = re.compile(r"\A[0-9]+(\s*[.):]\s*|\s+)(?=[^\W\d])")


class _Line(NamedTuple):
    place: str
    text: str


_Header = Mapping[str, list[_Line]]


def write(setup: Setup, actions: Iterable[object]) -> str:
    """Write the set-up, with only those options that differ from the defaults, then the moves."""
    lines = [f"format: {format_of(setup.options)}", f"game: {setup.game}"]
    lines += [f"player: {spelling.write_text(name)}" for name in setup.names]
    lines.append(f"seed: {setup.seed}")
    for key, value in (non_defaults(setup.options) | keywords(setup.deal)).items():
        lines += [f"{key}: {text}".rstrip() for text in spelling.write(value)]
    return loadable("\n".join([*lines, "", *map(str, actions)]).rstrip() + "\n")


def read(record: str | bytes) -> tuple[Setup, list[_Line]]:
    """Read the set-up, and list the moves with their places."""
    header, moves = _split(decoded(record))
    if "format" in header:
        line = _only(header, "format")
        with located(line.place):
            check_format(spelling.read([line.text], shape_of(int)))
    game = _game(header, moves)
    option_types, deal_types = map(shapes_of, (game.INFO.options, game.INFO.deal))
    _refuse_unknown_keys(header, [*_OWN_KEYS, *option_types, *deal_types])
    _refuse_late_settings(moves, [*_OWN_KEYS, *option_types, *deal_types])

    names = [_name(line) for line in _lines(header, "player", moves)]
    options, deal = _values(header, option_types), _values(header, deal_types)
    seed = 0
    if "seed" in header or not any(deal.values()):
        _lines(header, "seed", moves)
        seed = _values(header, {"seed": shape_of(Seed)})["seed"]
    try:
        setup = Setup.checked(game, names, seed, game.INFO.options(**options), deal)
        setup.first_state()
    except (InvalidSetup, ValueError, TypeError) as error:  # A third game may use validators.
        raise InvalidFormat(f"{_blamed(header, error)}: {error}") from error
    return setup, moves


def _split(text: str) -> tuple[_Header, list[_Line]]:
    header: dict[str, list[_Line]] = defaultdict(list)
    moves: list[_Line] = []
    for number, raw in enumerate(LINE_END.split(text), 1):
        line = raw.strip().lstrip(spelling.INVISIBLE).lstrip()
        if not line or line.startswith("#"):
            continue
        if not moves and (setting := _SETTING.fullmatch(line)):
            header[spelling.key(setting[1])].append(_Line(f"line {number}", setting[2]))
        else:
            moves.append(_Line(f"line {number}", _MOVE_NUMBER.sub("", spelling.bare_text(line))))
    return dict(header), moves


def _lines(header: _Header, key: str, moves: list[_Line]) -> list[_Line]:
    if key in header:
        return header[key]
    if not moves:
        raise InvalidFormat(f"the record has no line '{key}: ...'")
    place, text = moves[0]
    raise InvalidFormat(
        f"{place}: expected a line '{key}: ...' before the moves, got {quote(text)}"
    )


def _only(header: _Header, key: str) -> _Line:
    first, *others = header[key]
    if others:
        raise InvalidFormat(f"{others[0].place}: {key} was already given on {first.place}")
    return first


def _game(header: _Header, moves: list[_Line]) -> AnyGame:
    if "game" not in header:
        classes = [kind for game in GAMES.values() for kind in (game.INFO.options, game.INFO.deal)]
        keys = [key for kind in classes for key in shapes_of(kind)]
        _refuse_unknown_keys(header, list(dict.fromkeys([*_OWN_KEYS, *keys])))
    _lines(header, "game", moves)
    line = _only(header, "game")
    name = spelling.bare_text(line.text)
    with located(line.place):
        named = [game for game in GAMES.values() if spelling.names(name, game.INFO)]
        return named[0] if named else find_game(name)


def _refuse_unknown_keys(header: _Header, known: list[str]) -> None:
    for key, lines in header.items():
        if key not in known:
            raise InvalidFormat(f"{lines[0].place}: {unknown_key(key, known)}")


def _refuse_late_settings(moves: list[_Line], known: list[str]) -> None:
    for place, text in moves:
        if ":" in text and (key := spelling.key(text.partition(":")[0])) in known:
            first = f"{quote(moves[0].text)} on {moves[0].place}"
            raise InvalidFormat(f"{place}: {key} must come before the first move, which is {first}")


def _name(line: _Line) -> str:
    with located(line.place):
        return checked_name(spelling.read_text(line.text), "player")


def _values(header: _Header, types: Mapping[str, Shape]) -> dict[str, Any]:
    values = {}
    for key in filter(types.__contains__, header):
        lines = header[key] if spelling.takes_lines(types[key]) else [_only(header, key)]
        with located(f"{lines[0].place}: {key}"):
            values[key] = spelling.read([line.text for line in lines], types[key])
    return values


def _blamed(header: _Header, error: Exception) -> str:
    """Find the line of the field at fault or, if that has its default, of one that it must fit."""
    if isinstance(error, InvalidSetup):
        for field in (error.field, *error._problem.related, "players"):
            if lines := header.get("player" if field == "players" else str(field)):
                return lines[-1 if error.index is None else min(error.index, len(lines) - 1)].place
    return "the set-up"
