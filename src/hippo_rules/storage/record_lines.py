"""Sort the lines of a typed record into settings, moves and notes."""

import re
from collections.abc import Collection, Iterator
from itertools import chain, count, islice
from typing import Any, NamedTuple, cast

from hippo_rules.core.errors import InvalidFormat, located, meant, printable, quote, unknown_key
from hippo_rules.core.game import AnyGame
from hippo_rules.core.shapes import shapes_of
from hippo_rules.match.notes import HEADERS_END, MOVE, TOP, Note
from hippo_rules.registry import GAMES, find_game
from hippo_rules.storage import spelling, upgrades
from hippo_rules.storage.record_moves import parse_moves

_OWN_KEYS = ("format", "game", "player", "seed", "match_id", "start_position", "forfeited")
_MOST_TITLES = 100
_MOST_SEATS = 99
# So many lines, notes aside, are searched for the game. A wrong file is refused after these.
_LOOKAHEAD = 1000
_PLAIN_VALUE = re.compile(r"p?[0-9]+|true|false|yes|no|none")
_LONGEST_KEY = 4  # In words.
_DESCRIPTIVE = frozenset(
    """annotator club comment date day event location note notes occasion place result score scores
    site table time title tournament venue winner anlass datum ergebnis notiz ort sieger titel
    turnier veranstaltung commentaire gagnant lieu résultat titre tournoi événement""".split()  # noqa: SIM905
)
# A key and its value. In `at 19:30` or `won 7:5`, the colon between digits does not end a key.
_SETTING = re.compile(r"[-*\u2022\s]*+([^\W\d][\w\s-]*+)(?!(?<=\d):\d)([:=\uff1a])(.*)")
_GAME_LINE = re.compile(r"^[^\w\n#\"'{]*+game[^\w\n]*?[:=\uff1a]", re.IGNORECASE | re.MULTILINE)
_NOTES = "the notes"  # In the place of a key, for a run of notes and empty lines.


class Line(NamedTuple):
    """A line, and for a setting its key and the text after that."""

    number: int
    text: str
    key: str | None = None
    value: str = ""

    @property
    def place(self) -> str:
        return f"line {self.number}"


class RecordLines:
    """A record's header, and then its moves, which are read only as they are asked for.

    Attributes:
        format: The format that it tells, if any.
        game: The game that it names.
        header: The lines of each key, without their comments.
        first_move: The first line after the header, without its comment.
        notes: The notes that have been read so far.
    """

    def __init__(self, text: str) -> None:
        lines = _lines(text)
        ahead = _with_titles(list(islice(lines, _LOOKAHEAD)))
        self.format, self.game = _format(ahead), _game(ahead)
        self.header: dict[str, list[Line]] = {}
        self.first_move: Line | None = None
        self.notes: list[Note] = []
        self._keys, self._titles = _keys([self.game]), count(1)
        self._waiting: list[str] = []
        self._lines = chain(ahead, lines)
        for line in self._lines:
            if line.key in self._keys:
                self._take_setting(line, line.key)
            elif not self._takes_as_note(line):
                self._begin_moves(line, ahead)
                break

    def moves(self) -> Iterator[tuple[Line, int | None, Any]]:
        """Yield each move, after its line and the number that stands before it."""
        index = 0
        for line in self._lines:
            self._refuse_late_setting(line)
            if self._takes_as_note(line):
                continue
            if self._waiting:
                self._attach(MOVE, index)
            try:
                for number, move in parse_moves(self.game, spelling.bare_text(line.text)):
                    yield line, number, move
                    index += 1
            except InvalidFormat as error:
                raise InvalidFormat(f"{line.place}: {error}") from error
            if "#" in line.text:
                self._attach(MOVE, index - 1, str(move), spelling.comment(line.text))
        self._attach(MOVE, index)

    def _begin_moves(self, line: Line, ahead: list[Line]) -> None:
        bare = spelling.bare_text(line.text)
        if line.key and not self._reads_as_moves(bare):
            raise InvalidFormat(f"{line.place}: {unknown_key(line.key, self._keys)}")
        self.first_move, self._lines = Line(line.number, bare), chain([line], self._lines)
        for later in ahead:
            if later.number > line.number:
                self._refuse_late_setting(later)

    def _refuse_late_setting(self, line: Line) -> None:
        if line.key in self._keys and self.first_move:
            first = f"{quote(self.first_move.text)} on {self.first_move.place}"
            raise InvalidFormat(
                f"{line.place}: {line.key} must come before the first move, which is {first}"
            )

    def _takes_as_note(self, line: Line) -> bool:
        is_note = line.key == _NOTES or line.key in _DESCRIPTIVE or self._is_heading(line)
        if is_note:
            self._waiting.append(_as_notes(line.text))
        return is_note

    def _take_setting(self, line: Line, key: str) -> None:
        if not self.header:
            self._attach(TOP, 0)
        given, shape = self.header.setdefault(key, []), shapes_of(self.game.INFO.deal).get(key)
        if key == "player" and len(given) == _MOST_SEATS:
            raise InvalidFormat(f"{line.place}: there are more than {_MOST_SEATS} players")
        if given and key != "player" and not (shape and spelling.takes_lines(shape)):
            raise InvalidFormat(f"{line.place}: {key} was already given on {given[0].place}")
        comment = spelling.comment(line.value, in_text=key == "player")
        typed = line.text.removesuffix(comment).rstrip()
        # After a name, a hash starts a comment only if it stands alone.
        self._attach(key, len(given), typed, re.sub(r"\A#(?=\S)", "# ", _escaped(comment)))
        given.append(line._replace(value=line.value.removesuffix(comment)))
        if shape and len(given) == _LOOKAHEAD:  # Try the first, before reading very many more.
            with located(given[0].place):
                cast(type, self.game.INFO.deal)(**{key: spelling.read([given[0].value], shape)})

    def _is_heading(self, line: Line) -> bool:
        """Tell a title or `Moves:` from a misspelt setting and from a misplaced move."""
        if line.key == "moves":
            return not spelling.bare_text(line.value)
        if self.header or self.first_move or next(self._titles) > _MOST_TITLES:
            return False
        if self._reads_as_moves(bare := spelling.bare_text(line.text)):
            return False
        if (setting := self._reads_as_setting(bare)) and not line.key:
            raise InvalidFormat(
                f"{line.place}: expected a known key, a colon and a value, got {quote(bare)}. "
                "If that is a title, put # in front of it"
            )
        return not setting

    def _reads_as_setting(self, text: str) -> bool:
        """Tell whether text begins with something like a key, or ends in an option's value."""
        if found := _SETTING.fullmatch(text):
            key = spelling.key(found[1])
            seat = re.fullmatch(r"(p|player)_?\d+", key)
            return bool(seat) or _resembles_a_key(key) or self._is_value(_words(found[3]))
        words, keys = _words(text), ["seed", *self._keys[len(_OWN_KEYS) :]]
        return any(
            meant("_".join(words[:end]), keys, likeness=0.85)
            and (end > 1 or self._is_value(words[end:]))
            for end in range(1, min(len(words), _LONGEST_KEY + 1))
        )

    def _is_value(self, words: list[str]) -> bool:
        options = shapes_of(self.game.INFO.options)
        shapes = [part for shape in options.values() for part in (shape, *shape.parts)]
        choices = [name for shape in shapes for name in shape.named_choices()]
        known = set(_words(str([*options, *choices])))
        plain = [word for word in words if _PLAIN_VALUE.fullmatch(word) or word in choices]
        return bool(plain) and set(words) - set(plain) <= known

    def _reads_as_moves(self, text: str) -> bool:
        try:
            return bool(list(islice(parse_moves(self.game, text), _LOOKAHEAD)))
        except InvalidFormat:
            return False

    def _attach(self, key: str, index: int, beside: str = "", comment: str = "") -> None:
        """Attach the waiting notes to a line. Those right below the header stay there."""
        waiting, self._waiting = "".join(f"\n{text}" for text in self._waiting), []
        if (key, index) == (MOVE, 0) and "\n\n" in waiting + "\n":
            below_header, _, waiting = (waiting + "\n").partition("\n\n")
            self._add_note(HEADERS_END, 0, below_header)
        self._add_note(key, index, waiting)
        if comment:
            self.notes.append(Note(key, index, _escaped(comment), _escaped(beside)))

    def _add_note(self, key: str, index: int, text: str) -> None:
        if lines := "\n".join(filter(None, text.split("\n"))):
            self.notes.append(Note(key, index, lines))


def _lines(text: str) -> Iterator[Line]:
    """Yield a record's lines. A run of notes counts as one, so that even a huge run is quick."""
    descriptive = "|".join(sorted(_DESCRIPTIVE.difference(_keys(GAMES.values()))))
    note = rf"[^\w\n#]*+(?:#.*|moves: *|(?:{descriptive}) *[:=].*)?\n"
    number = 1
    for found in re.finditer(rf"(?i)((?:{note}){{1,10000}}+)|(.*)\n", text + "\n"):
        if notes := found[1]:
            tidy = re.sub(f"(?m)^[{spelling.INVISIBLE}]+", "", notes[:-1]).split("\n")
            yield Line(number, "\n".join(map(str.strip, tidy)), _NOTES)
        else:
            yield _line(number, found[2])
        number += found[0].count("\n")


def _line(number: int, raw: str) -> Line:
    text = raw.strip().lstrip(spelling.INVISIBLE).lstrip()
    if found := _SETTING.fullmatch(text):
        key = spelling.key(found[1])
        # An equals sign also names a card, as in `reveal e = 4`.
        if found[2] != "=" or key in _DESCRIPTIVE or _resembles_a_key(key):
            return Line(number, text, key, found[3])
    return Line(number, text)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def names_a_game(text: str) -> bool:
    """Tell whether text has the line that every record has, and that no JSON can have."""
    return bool(_GAME_LINE.search(text))


def _resembles_a_key(key: str) -> bool:
    return not re.search(r"\d|_.\Z", key) and bool(meant(key, _keys(GAMES.values())))


def _keys(games: Collection[AnyGame]) -> list[str]:
    kinds = [kind for game in games for kind in (game.INFO.options, game.INFO.deal)]
    return list(dict.fromkeys([*_OWN_KEYS, *(key for kind in kinds for key in shapes_of(kind))]))


def _format(lines: list[Line]) -> int | None:
    """Check the format before all else, since other lines may differ in a newer one."""
    for line in lines:
        if line.key == "format":
            version = spelling.number(spelling.bare_text(line.value).rstrip(spelling.TERMINATORS))
            with located(line.place):
                upgrades.check_format(version)
            return int(version)
    return None


def _game(lines: list[Line]) -> AnyGame:
    named = [line for line in lines if line.key == "game"]
    if len(named) > 1:
        raise InvalidFormat(
            f"{named[1].place}: a second game begins here, after that of {named[0].place}. "
            "A record holds one game, so put each in a file of its own"
        )
    if not named:
        known = _keys(GAMES.values())
        for line in lines:
            if line.key and meant(line.key, known) == "game":
                raise InvalidFormat(f"{line.place}: {unknown_key(line.key, known)}")
        raise InvalidFormat("the record has no line 'game: ...'")
    with located(named[0].place):
        return _game_on(named[0]) or find_game(spelling.bare_text(named[0].value))


def _game_on(line: Line) -> AnyGame | None:
    name = spelling.bare_text(line.value)
    return next((game for game in GAMES.values() if spelling.names_game(name, game.INFO)), None)


def _with_titles(lines: list[Line]) -> list[Line]:
    """Take a first setting such as `Game: Sunday` for a title, if the header names the game."""
    keys = _keys(GAMES.values())
    settings = [line for line in lines if line.key in keys]
    named = [line for line in settings if line.key == "game"]
    if len(named) < 2 or named[0] is not settings[0]:
        return lines
    # A title may well be the game's own name, but then no player comes before the real line.
    game, seated = _game_on(named[0]), [line.number for line in settings if line.key == "player"]
    if game and (game is not _game_on(named[1]) or min(seated, default=0) < named[1].number):
        return lines
    return [line._replace(key="title") if line is named[0] else line for line in lines]


def _as_notes(text: str) -> str:
    """Escape control characters. A line then needs a hash to read as a note again."""
    lines = text.replace("\t", " ").split("\n")
    if printable(joined := "".join(lines)) != joined:
        for at, line in enumerate(lines):
            bare = line.partition("#")[0]
            lines[at] = printable(line if not bare or printable(bare) == bare else f"# {line}")
    return "\n".join(lines)


def _escaped(text: str) -> str:
    return printable(text.replace("\t", " "))
