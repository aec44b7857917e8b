"""The record: a match as text that a person can read and type."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from hippo_rules import settings
from hippo_rules.core.checks import Seed
from hippo_rules.core.errors import InvalidFormat, InvalidSetup, quote, unknown_key
from hippo_rules.core.game import AnyGame
from hippo_rules.match.setups import Setup, checked_name
from hippo_rules.registry import GAMES, find_game
from hippo_rules.text import FORMAT, LINE_END, check_format, decoded, loadable, located

_OWN_KEYS = ("format", "game", "player", "seed")
_SETTING = re.compile(r"([^\W\d][\w\s-]*):(.*)")
_MOVE_NUMBER = re.compile(r"\A[0-9]+(\s*[.):]\s*|\s+)(?=[^\W\d])")


class _Line(NamedTuple):
    place: str
    text: str


_Header = Mapping[str, list[_Line]]


def write(setup: Setup, actions: Iterable[object]) -> str:
    """Write the set-up, with only those options that differ from the defaults, then the moves."""
    lines = [f"format: {FORMAT}", f"game: {setup.game}"]
    lines += [f"player: {settings.write_text(name)}" for name in setup.names]
    lines.append(f"seed: {setup.seed}")
    for key, value in (settings.changed(setup.options) | settings.keywords(setup.deal)).items():
        lines += [f"{key}: {text}".rstrip() for text in settings.write(value)]
    return loadable("\n".join([*lines, "", *map(str, actions)]).rstrip() + "\n")


def read(record: str | bytes) -> tuple[Setup, list[_Line]]:
    """Read the set-up, and list the moves with their places."""
    header, moves = _split(decoded(record))
    if "format" in header:
        line = _only(header, "format")
        with located(line.place):
            check_format(settings.read([line.text], int))
    game = _game(header, moves)
    option_types, deal_types = map(settings.types_of, (game.INFO.options, game.INFO.deal))
    _refuse_unknown_keys(header, [*_OWN_KEYS, *option_types, *deal_types])
    _refuse_late_settings(moves, [*_OWN_KEYS, *option_types, *deal_types])

    names = [_name(line) for line in _lines(header, "player", moves)]
    options, deal = _values(header, option_types), _values(header, deal_types)
    seed = 0
    if "seed" in header or not any(deal.values()):
        _lines(header, "seed", moves)
        seed = _values(header, {"seed": Seed})["seed"]
    try:
        setup = Setup.checked(game, names, seed, game.INFO.options(**options), deal)
        setup.first_state()
    except (
        InvalidSetup,
        ValueError,
        TypeError,
    ) as error:  # A third game may use attrs' validators.
        raise InvalidFormat(f"{_blamed(header, str(error))}: {error}") from error
    return setup, moves


def _split(text: str) -> tuple[_Header, list[_Line]]:
    header: dict[str, list[_Line]] = defaultdict(list)
    moves: list[_Line] = []
    for number, raw in enumerate(LINE_END.split(text), 1):
        line = raw.strip().lstrip(settings.INVISIBLE).lstrip()
        if not line or line.startswith("#"):
            continue
        if not moves and (setting := _SETTING.fullmatch(line)):
            header[settings.key(setting[1])].append(_Line(f"line {number}", setting[2]))
        else:
            moves.append(_Line(f"line {number}", _MOVE_NUMBER.sub("", settings.bare_text(line))))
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
        keys = [key for kind in classes for key in settings.types_of(kind)]
        _refuse_unknown_keys(header, list(dict.fromkeys([*_OWN_KEYS, *keys])))
    _lines(header, "game", moves)
    line = _only(header, "game")
    name = settings.bare_text(line.text)
    with located(line.place):
        named = [game for game in GAMES.values() if settings.names(name, game.INFO)]
        return named[0] if named else find_game(name)


def _refuse_unknown_keys(header: _Header, known: list[str]) -> None:
    for key, lines in header.items():
        if key not in known:
            raise InvalidFormat(f"{lines[0].place}: {unknown_key(key, known)}")


def _refuse_late_settings(moves: list[_Line], known: list[str]) -> None:
    for place, text in moves:
        if ":" in text and (key := settings.key(text.partition(":")[0])) in known:
            first = f"{quote(moves[0].text)} on {moves[0].place}"
            raise InvalidFormat(f"{place}: {key} must come before the first move, which is {first}")


def _name(line: _Line) -> str:
    with located(line.place):
        return checked_name(settings.read_text(line.text), "player")


def _values(header: _Header, types: Mapping[str, Any]) -> dict[str, Any]:
    values = {}
    for key in filter(types.__contains__, header):
        lines = header[key] if settings.takes_lines(types[key]) else [_only(header, key)]
        with located(f"{lines[0].place}: {key}"):
            values[key] = settings.read([line.text for line in lines], types[key])
    return values


def _blamed(header: _Header, message: str) -> str:
    """Find the line of the field that a set-up error begins with."""
    field, _, rest = message.partition(":")
    key, _, index = field.partition(".")[0].partition("[")
    lines = header.get("player" if key == "players" else key)
    if not lines:  # A default does not fit with some other setting, which the message names.
        named = [header[other] for other in header if other in rest]
        return (named or list(header.values()))[-1][-1].place
    item = index.partition("]")[0]
    return lines[min(int(item), len(lines) - 1) if item.isdigit() else -1].place
