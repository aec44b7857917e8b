"""Positions written as small text boards."""

from hippo_rules import hamsters, hopp
from hippo_rules.hamsters import Hamster, Pad, Status, Tile


def play(state, *moves):
    """Apply moves in notation. Return the last state and the last move's events."""
    game = hopp if isinstance(state, hopp.State) else hamsters
    for move in moves:
        state, events = game.apply(state, game.parse_action(move))
    return state, events


def legal(state):
    game = hopp if isinstance(state, hopp.State) else hamsters
    return [str(action) for action in game.legal_actions(state)]


def circle(text, *, pile=(8, 7), penalties=((), ()), points=None, to_move=0, size=19, **options):
    """Set up Hopp: `4` lies face down, `[4]` face up, and `^` is the bird. Face-down 1s fill up."""
    words = text.split()
    words += ["1"] * (size - len(words))
    cards = [int(word.strip("^[]")) for word in words]
    deck = [*cards, *pile, *(card for held in penalties for card in held)]
    return hopp.State(
        options=hopp.Options(deck=deck, circle_size=size, **options),
        circle=cards,
        face_down=hopp.Slots(slot for slot, word in enumerate(words) if "[" not in word),
        unseen=hopp.Slots(),
        pile=pile,
        bird=next(slot for slot, word in enumerate(words) if "^" in word),
        points=points or [0] * len(penalties),
        penalties=penalties,
        discarded=(),
        to_move=to_move,
        step=1,
    )


def circle_text(state):
    """Write a circle as `circle` reads it, without the filling 1s. `_` is the gap."""
    words = [
        "^" * (slot == state.bird) + (f"[{card}]" if up else str(card or "_"))
        for slot, (card, up) in enumerate(zip(state.circle, state.face_up, strict=True))
    ]
    while words[-1] == "1":
        words.pop()
    return " ".join(words)


_TILES = {
    ".": Tile.BLANK,
    "+1": Tile.LOTUS,
    "+2": Tile.DOUBLE_LOTUS,
    "+3": Tile.STAR_LOTUS,
    "-1": Tile.SPLASH,
    "look": Tile.LOOKOUT,
}
_ROOMY_DECK = {tile: 81 for tile in Tile if tile is not Tile.HIPPO}


def pond(text, *, players=2, carried=(), banked=(), out=(), round=1, to_move=0, **options):
    """Set up Hamsters at the start of a turn. A row ends with its line, or with `/`.

    `.` is a face-down blank, and `+1`, `+2`, `+3`, `-1`, `steal`, `spring`, `shift`, `look` and
    `hippo` are the other face-down tiles. Each `*` after one is a flower on it. `#` is a flipped
    pad, and `A` to `F` are the hamsters of seats 0 to 5. The rest wait on the shore, or are `out`.
    """
    rows = [line.split() for line in text.strip().replace("/", "\n").splitlines()]
    cells = {Pad(r, c): word for r, row in enumerate(rows) for c, word in enumerate(row)}
    standing = {"ABCDEF".index(word): pad for pad, word in cells.items() if word.isupper()}
    flipped = {pad for pad, word in cells.items() if word == "#" or word.isupper()}
    tiles = [[word.rstrip("*") for word in row] for row in rows]
    options = hamsters.Options(deck=_ROOMY_DECK, pond_size=len(rows), **options)

    def hamster(seat):
        status = Status.POND if seat in standing else Status.LEFT if seat in out else Status.SHORE
        counts = [dict(enumerate(by_seat)).get(seat, 0) for by_seat in (carried, banked)]
        return Hamster(standing.get(seat), status, *counts)

    return hamsters.State(
        options=options,
        round=round,
        pond=[[_TILES.get(t, t if t.islower() else Tile.BLANK) for t in row] for row in tiles],
        face_down=hamsters.Pads(cells.keys() - flipped),
        flowers=[[word.count("*") for word in row] for row in rows],
        hamsters=[hamster(seat) for seat in range(players)],
        phase="turn",
        to_move=to_move,
        moves_left=options.moves_per_turn,
        step=1,
        seed=0,
    )


def pad(name):
    return hamsters.parse_action(f"move {name}").pad


def carried(state):
    return [hamster.carried for hamster in state.hamsters]


def banked(state):
    return [hamster.banked for hamster in state.hamsters]


def statuses(state):
    return [hamster.status for hamster in state.hamsters]
