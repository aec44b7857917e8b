"""Matches for the board to show. The playground's tests share them."""

from hippo_rules import Match, hamsters

NAMES = ["Ana", "Ben", "Cleo", "Dev", "Eli", "Fay"]
POND = [
    ["star_lotus", "blank", "steal", "blank", "blank"],
    ["shift", "hippo", "blank", "blank", "blank"],
    *[["blank"] * 5] * 2,
    ["lotus"] * 5,
]
RICH = ["move a1", "end", "move a5", "end"]  # Ana carries 3 flowers, and Ben 1.


def played(match, moves):
    for move in moves:
        match = match.play(match.state.to_move, move)
    return match


def pond_after(*moves, names=NAMES[:2]):
    deck = {"blank": 20, "lotus": 5, "star_lotus": 1, "steal": 1, "shift": 1}
    options = hamsters.Options(pond_size=5, deck=deck)
    return played(Match.start("hamsters", names, options=options, ponds=[POND]), moves)
