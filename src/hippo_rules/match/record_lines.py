"""Sort the lines of a typed record into settings, moves and notes, and put the notes back."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import count
from typing import Any, NamedTuple

from hippo_rules.core.errors import InvalidFormat, located, meant, printable, quote, unknown_key
from hippo_rules.core.game import AnyGame
from hippo_rules.core.shapes import shapes_of
from hippo_rules.match.moves import parse_moves
from hippo_rules.registry import GAMES, find_game
from hippo_rules.serialisation import decoding, envelope, spelling

_OWN_KEYS = ("format", "game", "player", "seed", "match_id", "start_position")
_MOST_TITLES = 100
_PLAIN_VALUE = re.compile(r"p?[0-9]+|true|false|yes|no|none")
_LONGEST_KEY = 4  # In words.
_DESCRIPTIVE = frozenset(
    """annotator club comment date day event location note notes occasion place result score scores
    site table time title tournament venue winner anlass datum ergebnis notiz ort sieger titel
    turnier veranstaltung commentaire gagnant lieu résultat titre tournoi événement""".split()  # noqa: SIM905
)
# The colon of a time or a score follows no key.
_SETTING = re.compile(r"[-*\u2022\s]*+([^\W\d][\w\s-]*+)(?!(?<=\d):\d)([:=\uff1a])(.*)")

Anchor = tuple[str, int]
"""A line of a record: its key, or `MOVE`, and which of that key's lines it is."""

MOVE = "the move"
TOP: Anchor = ("the top", 0)
HEADERS_END: Anchor = ("the header's end", 0)
END: Anchor = ("the end", 0)


class Note(NamedTuple):
    """A note that stands above a line, or that followed the text `beside` on that line."""

    anchor: Anchor
    text: str
    beside: str | None = None


def annotated(
    header: Mapping[Anchor, str], moves: Iterable[str], notes: Iterable[Note]
) -> Iterator[str]:
    """Yield a record's lines, with each note in its place."""
    played = {(MOVE, index): move for index, move in enumerate(moves)}
    lines = {TOP: None, **header, HEADERS_END: "", **played, END: None}
    placed: defaultdict[Anchor, list[Note]] = defaultdict(list)
    for note in notes:
        spare = END if note.anchor[0] == MOVE else HEADERS_END
        placed[note.anchor if note.anchor in lines else spare].append(note)
    for anchor, line in lines.items():
        comment = ""
        for note in placed.get(anchor, ()):
            if note.beside is None:
                yield note.text
            elif anchor in header or note.beside == line:
                comment = f"  {note.text}"
            else:  # Its move was taken back, or its option has the default.
                yield f"# {note.beside}  {note.text}"
        if line is not None:
            yield line + comment


def moved_beside(notes: Iterable[Note], index: int, old: object, new: object) -> tuple[Note, ...]:
    """Keep the note beside one of a record's moves when another move takes its place."""
    return tuple(
        it._replace(beside=str(new)) if (it.anchor, it.beside) == ((MOVE, index), str(old)) else it
        for it in notes
    )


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
    """A record's lines, sorted by what they are.

    Attributes:
        game: The game that it names.
        header: The lines of each key, without their comments.
        moves: The lines after the header, without their comments.
    """

    def __init__(self, text: str) -> None:
        raws = decoding.LINE_END.split(text)
        # A run of empty lines is as good as one.
        lines = [_line(at + 1, raw) for at, raw in enumerate(raws) if raw or raws[at - 1]]
        lines = _with_titles(lines)
        self.game = _game(lines)
        self.header: dict[str, list[Line]] = {}
        self.moves: list[Line] = []
        self._keys = _keys([self.game])
        self._notes: list[Note] = []
        self._waiting: list[str] = []
        self._titles = count(1)
        for line in lines:
            self._take(line)
        self._attach((MOVE, len(self.moves)))

    def played(self) -> tuple[list[tuple[str, Any]], tuple[Note, ...]]:
        """Read the moves, each with its place. Give them, and the notes."""
        moves: list[tuple[str, Any]] = []
        starts = [0]
        for line in self.moves:
            try:
                moves += [(line.place, move) for move in parse_moves(self.game, line.text)]
            except InvalidFormat as error:
                unnamed = "physical" in self.header and "=" not in line.text
                hint = ". A card's name follows an equals sign" if unnamed else ""
                raise InvalidFormat(f"{line.place}: {error}{hint}") from error
            starts.append(len(moves))

        def by_move(note: Note) -> Note:
            key, index = note.anchor
            if key != MOVE:
                return note
            if note.beside is None:
                return Note((MOVE, starts[index]), note.text)
            last = starts[index + 1] - 1
            return Note((MOVE, last), note.text, str(moves[last][1]))

        return moves, tuple(map(by_move, self._notes))

    def _take(self, line: Line) -> None:
        bare = spelling.bare_text(line.text)
        if line.key in self._keys:
            self._take_setting(line, line.key)
        elif not bare or line.key in _DESCRIPTIVE or self._is_heading(line, bare):
            self._waiting.append(line.text)
        elif line.key and not self.moves and not self._reads_as_moves(bare):
            raise InvalidFormat(f"{line.place}: {unknown_key(line.key, self._keys)}")
        else:
            self._attach((MOVE, len(self.moves)), bare, spelling.comment(line.text))
            self.moves.append(Line(line.number, bare))

    def _take_setting(self, line: Line, key: str) -> None:
        if self.moves:
            first = f"{quote(self.moves[0].text)} on {self.moves[0].place}"
            raise InvalidFormat(
                f"{line.place}: {key} must come before the first move, which is {first}"
            )
        if not self.header:
            self._attach(TOP)
        comment = spelling.comment(line.value, in_text=key == "player")
        anchor, typed = (key, len(self.header.get(key, ()))), line.text.removesuffix(comment)
        # After a name, a hash starts a comment only if it stands alone.
        self._attach(anchor, typed.rstrip(), re.sub(r"\A#(?=\S)", "# ", _escaped(comment)))
        self.header.setdefault(key, []).append(
            line._replace(value=line.value.removesuffix(comment))
        )

    def _is_heading(self, line: Line, bare: str) -> bool:
        """Tell a title, dashes or `Moves:` from a misspelt setting and from a misplaced move."""
        if line.key == "moves":
            return not spelling.bare_text(line.value)
        if not re.search(r"\w", bare):
            return not self._reads_as_moves(bare)
        if self.header or self.moves or next(self._titles) > _MOST_TITLES:
            return False
        if self._reads_as_moves(bare):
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
            return bool(parse_moves(self.game, text))
        except InvalidFormat:
            return False

    def _attach(self, anchor: Anchor, beside: str = "", comment: str = "") -> None:
        """Attach the waiting notes to a line. Those right below the header stay there."""
        waiting, self._waiting = self._waiting, []
        above = waiting.index("") if anchor == (MOVE, 0) and "" in waiting else 0
        for at, text in enumerate(waiting):
            if text:
                self._notes.append(Note(HEADERS_END if at < above else anchor, _as_note(text)))
        if comment:
            self._notes.append(Note(anchor, _escaped(comment), _escaped(beside)))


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
    return any(_line(0, raw).key == "game" for raw in decoding.LINE_END.split(text))


def _resembles_a_key(key: str) -> bool:
    return not re.search(r"\d|_.\Z", key) and bool(meant(key, _keys(GAMES.values())))


def _keys(games: Collection[AnyGame]) -> list[str]:
    kinds = [kind for game in games for kind in (game.INFO.options, game.INFO.deal)]
    return list(dict.fromkeys([*_OWN_KEYS, *(key for kind in kinds for key in shapes_of(kind))]))


def _game(lines: list[Line]) -> AnyGame:
    for line in lines:
        if line.key == "format":  # First, since other lines may differ in a newer format.
            with located(line.place):
                version = spelling.bare_text(line.value).rstrip(spelling.TERMINATORS)
                envelope.check_format(spelling.number(version))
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


def _as_note(line: str) -> str:
    """Escape a line's control characters. It then needs a hash to read as a note again."""
    bare = line.partition("#")[0].replace("\t", " ")
    return _escaped(line if printable(bare) == bare else f"# {line}")


def _escaped(text: str) -> str:
    return printable(text.replace("\t", " "))
