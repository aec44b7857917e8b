"""Views and names for the tests of `render`."""

from functools import cache
from itertools import accumulate

from hippo_rules import hamsters, hopp
from tests.playing import Play

NAMES = ("Ana", "Ben", "Chloé", "Dario", "Emi", "Finn")

HOSTILE_NAMES = {
    "markup": '<a href="x">&amp;]]>',
    "braces": "{seat}{0}{}%s\\1",
    "terminal": "a\x1b[2J\x07\x00\x9b",
    "lines": "a\nb\r\u2028c\td",
    "bidi": "\u202eabc\u2066\u200f",
    "not-xml": "\ud800\uffff",
    "long": "W" * 100_000,
    "wide": "河馬" * 40,
    "accents": "e" + "\u0301" * 5000,
    "expanding": "\ufdfa" * 30,
}

EXTREME_OPTIONS = {
    hopp: [
        hopp.Options(circle_size=3, deck=[1, 2] * 20),
        hopp.Options(circle_size=26, deck=[*range(1, 26)] * 2, penalty_cost=100),
    ],
    hamsters: [
        hamsters.Options(pond_size=3, tie_break="leaders", tie_break_limit=2),
        hamsters.Options(
            pond_size=9, deck={"lookout": 50, "shift": 40}, hippos_per_round=[2], tie_break="shared"
        ),
    ],
}


@cache
def frames(game, players, seed, options=None, withdrawals=()):
    """List (view, last events) through one game, with the views between events too."""
    found = []
    for state, _, after, events in Play(game, players, seed, options, withdrawals=withdrawals):
        view = game.view(state, state.to_move)
        found += [(between, ()) for between in accumulate(events, game.advance, initial=view)]
        found.append((game.view(after, after.to_move, recall=True), events))
    return found


def played(game, seed, moves, players=2):
    """Give the state after some moves in notation, and the events of the last."""
    state, events = game.new_game(players, seed=seed), ()
    for move in filter(None, moves.split(",")):
        state, events = game.apply(state, game.parse_action(move))
    return state, events
