"""The parts of the proof that deal a pond. A caller of `deal` is shown to ask for the right one."""

from functools import partial
from itertools import zip_longest

import z3

from hippo_rules import hamsters
from hippo_rules.core import chance
from hippo_rules.core.values import FrozenMap
from hippo_rules.hamsters import rules
from hippo_rules.hamsters.dealing import deal
from hippo_rules.hamsters.options import check_deck
from hippo_rules.hamsters.state import check_pond
from hippo_rules.spec.engine.hamsters import mapping
from hippo_rules.spec.engine.inspection import Inspection, answered
from hippo_rules.spec.engine.obligations import ANY_SEED, STAND_INS, Obligation, Subject, new_games
from hippo_rules.spec.hamsters.conditions import deck_allows
from hippo_rules.spec.hamsters.variables import SCHEDULE
from hippo_rules.spec.symbolic import logic, sequences
from hippo_rules.spec.symbolic.operators import MOST_COPIES
from hippo_rules.spec.symbolic.values import Opaque, Record, Value, items_of, tuple_of
from hippo_rules.spec.terms import Row, Term, smaller

LEFT = Opaque("the arranged ponds that are left")
_PONDS = [(n == 1 or z3.Int("ponds") >= n, Opaque(f"arranged pond {n}")) for n in SCHEDULE]


def stand_in(run: Inspection, tiles: Row[Term], number: Value, seed: Value, ponds: Value) -> None:
    """Let `deal` give these tiles, if it is asked for this round with this seed and these ponds."""
    asked = number, run.s.size.side, mapping.options(run), seed, ponds
    run.stubs[deal] = partial(answered, asked, tuple_of([mapping.pond(run, tiles), LEFT]))


def new_game(subject: Subject) -> Obligation:
    """A new game is the model's start, with the pond that `deal` gives."""
    run, table, arranged = subject.inspection(), subject.s.before, items_of(tuple, _PONDS)
    run.stubs |= STAND_INS | dict.fromkeys([check_pond, check_deck], lambda *_: None)
    wanted = mapping.state(run, table, 0, seed=ANY_SEED, next_ponds=LEFT)
    for given, ponds in [(None, ()), (arranged, arranged)]:
        stand_in(run, table.tiles, 1, ANY_SEED, ponds)
        for state in new_games(run, hamsters, mapping.options(run), ponds=given):
            run.expect("state", state, wanted)
    return Obligation(subject.start, run)


def the_deal(subject: Subject) -> Obligation:
    """`deal` takes the next arranged pond, or else lays out a shuffle of the round's deck."""
    run, s, deck = subject.inspection(), subject.s, Opaque("the round's deck")
    number, options = s.before.round, mapping.options(run)
    shuffle = deck, tuple_of(["deal", "hamsters", ANY_SEED, number]), len(s.pads)
    tiles = run.new_list(items_of(list, ((True, run.one_of(t, hamsters.Tile)) for t in s.deal)))
    run.inputs["seed"] = ANY_SEED
    run.stubs |= STAND_INS | {
        rules.round_deck: partial(answered, [number, options], deck),
        chance.shuffled: partial(answered, shuffle, tiles),
    }
    for length in range(len(_PONDS) + 1):
        ponds = [pond for _, pond in _PONDS[:length]]
        found = run.call(deal, number, s.size.side, options, ANY_SEED, tuple_of(ponds))
        first = ponds[0] if ponds else mapping.pond(run, s.deal)
        run.expect("the deal", found, tuple_of([first, tuple_of(ponds[1:])]))
    return Obligation(subject.sound, run)


def round_deck(subject: Subject) -> Obligation:
    """A round's deck is the tiles of the options in their order, and then that round's hippos."""
    run, s, o = subject.inspection(), subject.s, subject.s.options
    hippos = o.hippos[smaller(s.before.round, o.rounds)]
    counts = [(n > 0, tile, n) for tile, n in zip(hamsters.Tile, o.deck, strict=False)]
    pairs = items_of(tuple, ((used, tuple_of([tile, n])) for used, tile, n in counts))
    run.stubs[FrozenMap.items] = lambda run, deck: pairs
    run.milestone(rules.hippos_in_round, hippos)
    fields = mapping.options(run).fields | {"deck": Record(FrozenMap, {})}
    found = run.call(rules.round_deck, s.before.round, Record(hamsters.Options, fields))
    due = [
        (logic.all_of(used, n > copy), tile)
        for used, tile, n in [*counts, (True, hamsters.Tile.HIPPO, hippos)]
        for copy in range(MOST_COPIES)
    ]
    places = zip_longest(sequences.collected(run, found).entries, due, fillvalue=(False, None))
    for (there, tile), (wanted, wanted_tile) in places:
        run.require("the round's deck", logic.agree(there, wanted))
        run.fail("a tile of the round's deck is out of place", tile is not wanted_tile and there)
    return Obligation(z3.And(subject.sound, deck_allows(s, s.before.tiles, s.before.round)), run)


PARTS = {"new_game": new_game, "the deal": the_deal, "the round's deck": round_deck}
