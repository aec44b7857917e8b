"""What is proved of Hamsters vs. Hippos."""

from collections.abc import Callable, Iterator
from itertools import combinations

from z3 import And, If, Implies, Not, Or, substitute

from hippo_rules.spec import terms
from hippo_rules.spec.hamsters import conditions as c
from hippo_rules.spec.hamsters import rules
from hippo_rules.spec.hamsters import variables as v
from hippo_rules.spec.hamsters.variables import SEATS, Size, State, Step
from hippo_rules.spec.model import Model
from hippo_rules.spec.terms import NONE, Bool, Int, between, count, every, one_if, same, some, total
from hippo_rules.spec.theory import Claim, Theory, exactly_one_result, out_for_good

HAMSTERS = Theory("hamsters", Step, rules, sizes=[Size(3), Size(5), Size(7)])


@HAMSTERS.invariant(rules.setup, rules.harvest, rules.peek, rules.board_exit)
def well_formed(s: Step, t: State) -> Bool:
    """No count is negative, flipped pads hold no flowers, and only hamsters on pads carry any."""
    return And(
        t.round >= 1,
        between(0, t.moves_left, s.options.moves_per_turn),
        every(amount >= 0 for amount in [*t.flowers, *t.carried, *t.banked]),
        every(Implies(t.face_up[pad], t.flowers[pad] == 0) for pad in s.pads),
        every(
            If(
                t.status[i] == v.POND,
                terms.within(t.pad[i], s.pads),
                And(t.pad[i] == NONE, t.carried[i] == 0),
            )
            for i in SEATS
        ),
        every(Or(s.seated(i), And(t.status[i] == v.SITTING_OUT, t.banked[i] == 0)) for i in SEATS),
        every(Or(s.seated(i), same(t.peeked[i], False)) for i in SEATS),
    )


@HAMSTERS.invariant(rules.setup, rules.withdrawal)
def two_stay(s: Step, t: State) -> Bool:
    """No withdrawn seat is in the round. Two seats stay while the game goes on, and one always."""
    stays = s.staying(t)
    return And(
        every(Implies(t.withdrawn[i], And(s.seated(i), Not(t.in_round(i)))) for i in SEATS),
        If(t.phase == v.OVER, some(stays), terms.several(stays)),
    )


@HAMSTERS.invariant(rules.entry, rules.move, rules.harvest)
def pads_not_shared(s: Step, t: State) -> Bool:
    """Hamsters stand on flipped pads, and no two on the same one."""
    return And(
        every(Implies(pad != NONE, t.face_up[pad]) for pad in t.pad),
        every(Or(one == NONE, one != other) for one, other in combinations(t.pad, 2)),
    )


@HAMSTERS.invariant(rules.rounds, rules.turn, rules.tile_action, rules.trapped, rules.round_end)
def mover_in_round(s: Step, t: State) -> Bool:
    """The seat to move is in the round, begins its turn untrapped, and any choice has a target."""
    seat = t.to_move
    begins = t.moves_left == s.options.moves_per_turn
    playing = And(
        s.seated(seat),
        t.in_round(seat),
        If(begins, And(t.phase == v.TURN, c.has_way_on(s, t)[seat]), t.status[seat] == v.POND),
        Implies(And(t.phase == v.TURN, t.moves_left == 0), c.may_leave(s, t)),
        Implies(t.phase == v.SPRINGING, s.open_neighbour(t)[t.pad[seat]]),
        Implies(t.phase == v.STEALING, some(c.victims(t))),
        Implies(t.phase == v.SHIFTING, some(c.shift_sources(s, t))),
        Implies(t.phase == v.LOOKING, Not(every(t.face_up))),
    )
    return If(t.phase == v.OVER, seat == NONE, playing)


@HAMSTERS.theorem(rules.turn, rules.entry, rules.tile_action, rules.forced_move, rules.trapped)
def never_stuck(m: Model[Step]) -> Iterator[Claim]:
    """The seat to move has a legal action until the game is over, and after that nobody has."""
    s, t = m.step, m.step.before
    here = t.pad[t.to_move]
    source = terms.first(s.pads, c.shift_sources(s, t).__getitem__)
    victim = terms.first(SEATS, c.victims(t).__getitem__)

    def free_pad(suits: Callable[[int], Bool]) -> Int:
        return terms.first(s.pads, lambda pad: And(Not(t.face_up[pad]), suits(pad)))

    def beside(pad: Int) -> Int:
        return free_pad(lambda other: some(pad == n for n in s.size.neighbours(other)))

    offers = [
        v.Action(v.MOVES, free_pad(lambda pad: pad in s.edge), source, victim, s.mover),
        v.Action(v.MOVES, beside(here), source, victim, s.mover),
        v.Action(v.PEEKS, free_pad(lambda pad: True), source, victim, s.mover),
        *(
            v.Action(kind, beside(source), source, victim, s.mover)
            for kind in (v.SHIFTS, v.STEALS, v.LEAVES, v.ENDS_TURN)
        ),
    ]
    one_is_legal = some(substitute(m.legal, *terms.paired(s.action, offer)) for offer in offers)
    yield Claim("before the end", And(m.sound, t.phase != v.OVER), one_is_legal)
    yield Claim("after the end", And(m.sound, t.phase == v.OVER), Not(m.legal))


@HAMSTERS.theorem(*HAMSTERS.rules.values())
def one_result(m: Model[Step]) -> Iterator[Claim]:
    """Given the next deal, a legal action has exactly one result."""
    return exactly_one_result(m)


def dealt_or_not(s: Step) -> list[Bool]:
    """Split a step by whether it deals a pond."""
    return [s.deals, Not(s.deals)]


def pad_by_pad(s: Step) -> list[Bool]:
    """Split a step by the pad that it flips, if any, unless it deals a new pond."""
    flips = [Not(s.moves), *(And(s.moves, s.action.pad == pad) for pad in s.pads)]
    return [s.deals, *(And(Not(s.deals), case) for case in flips)]


@HAMSTERS.auxiliary(rules.setup, rules.rounds, by=dealt_or_not, of_chance=True)
def pond_from_deck(s: Step, t: State) -> list[Bool]:
    """The pond is always one that the deck can deal with this round's hippos."""
    return [c.deck_allows(s, t.tiles, t.round)]


@HAMSTERS.auxiliary(rules.harvest, rules.hippo_reveal, by=pad_by_pad)
def one_hamster_a_hippo(s: Step, t: State) -> list[Bool]:
    """Each face-up hippo has eaten one hamster, and play never goes on past the fatal one."""
    most = s.options.hippos_to_end_round - one_if(t.phase != v.OVER)
    return [And(c.eaten(t) == c.hippos_shown(t), c.eaten(t) <= most)]


@HAMSTERS.auxiliary(rules.setup, rules.harvest, rules.tile_action, by=pad_by_pad)
def flowers_bounded(s: Step, t: State) -> list[Bool]:
    """At most 9 flowers lie on the pond, and only the lotuses flipped add to those in play."""
    grown = total(
        If(And(t.face_up[pad], t.tiles[pad] == lotus), amount, 0)
        for pad in s.pads
        for amount, lotus in enumerate([v.LOTUS, v.DOUBLE_LOTUS, v.STAR_LOTUS], 1)
    )
    return [And(total(t.flowers) <= 9, total([*t.flowers, *t.carried]) <= 9 + grown)]


@HAMSTERS.auxiliary(rules.tile_action, rules.forced_move, rules.hippo_reveal, by=dealt_or_not)
def tiles_underfoot(s: Step, t: State) -> list[Bool]:
    """No hamster stands on a hippo, and a choice is that of the tile under the hamster to move."""
    phases = [v.SPRINGING, v.STEALING, v.SHIFTING, v.LOOKING]
    choices = zip(phases, [v.SPRING, v.STEAL, v.SHIFT, v.LOOKOUT], strict=True)
    return [
        every(Implies(pad != NONE, t.tiles[pad] != v.HIPPO) for pad in t.pad),
        every(Implies(t.phase == p, t.tiles[t.pad[t.to_move]] == tile) for p, tile in choices),
    ]


@HAMSTERS.auxiliary(rules.rounds, rules.round_end, rules.scoring, rules.tie_break)
def rounds_as_agreed(s: Step, t: State) -> list[Bool]:
    """Extra rounds and sitting out follow the options, and the end leaves nothing to play for.
    Withdrawals are the exception: such a seat sits out, and one seat left ends the game at once.
    """
    o, extra = s.options, t.round - s.options.rounds
    shared, limited = o.tie_break == v.SHARED, o.tie_break_limit != v.UNSET
    stays = s.staying(t)
    sitting_out = some(And(stays[i], t.status[i] == v.SITTING_OUT) for i in SEATS)
    ended = Or(Not(some(map(t.in_round, SEATS))), c.hippos_shown(t) >= o.hippos_to_end_round)
    settled = Or(count(c.leaders(s, t)) == 1, shared, And(limited, extra >= o.tie_break_limit))
    finished = And(ended, extra >= 0, settled, same(t.carried, 0))
    return [
        And(Implies(shared, extra <= 0), Implies(limited, extra <= o.tie_break_limit)),
        Implies(sitting_out, And(extra > 0, o.tie_break == v.LEADERS)),
        Implies(t.phase == v.OVER, And(t.moves_left == 0, Or(finished, Not(terms.several(stays))))),
    ]


@HAMSTERS.theorem(rules.rounds, rules.tie_break)
def starts_go_round(m: Model[Step]) -> Iterator[Claim]:
    """Seat `(first_seat + n - 1) % players` starts round `n`, unless it sits that round out."""
    s, o = m.step, m.step.options
    yield Claim("the first round", m.start, s.before.to_move == o.first_seat)
    for players in range(2, len(SEATS) + 1):
        due = (o.first_seat + s.after.round - 1) % players
        dealt = And(m.steps, s.deals, o.players == players, s.after.in_round(due))
        yield Claim(f"a later round of {players}", dealt, s.after.to_move == due)


@HAMSTERS.theorem(rules.harvest, rules.tile_action, rules.peek, rules.board_exit, rules.trapped)
def flowers_accounted(m: Model[Step]) -> Iterator[Claim]:
    """Flowers come from deals and lotuses, and go to deals, peeks, splashes, hippos, traps and
    withdrawals.
    """
    s = m.step

    def flowers(t: State) -> Int:
        return total([*t.flowers, *t.carried, *t.banked])

    in_hand = s.acted.carried[s.mover]
    lotuses = {1: v.LOTUS, 2: v.DOUBLE_LOTUS, 3: v.STAR_LOTUS}
    grown = total(If(s.flips(tile), amount, 0) for amount, tile in lotuses.items())
    paid = If(s.pays, s.options.peek_cost, 0)
    dropped = If(s.withdraws, s.before.carried[s.action.seat], 0)
    splashed = one_if(And(s.flips(v.SPLASH), in_hand > 0))
    eaten = If(s.hippo_ends_round, total(s.acted.carried), If(s.flips(v.HIPPO), in_hand, 0))
    sunk = total(If(s.passed.status[i] == v.TRAPPED, s.resolved.carried[i], 0) for i in SEATS)
    cleared = If(s.deals, total([*s.passed.flowers, *s.passed.carried]) - 9, 0)
    ledger = [
        ("the action", s.before, -paid - dropped, s.acted),
        ("the tile", s.acted, grown - splashed - eaten, s.resolved),
        ("the turn's end", s.resolved, -sunk, s.passed),
        ("the round's end", s.passed, -cleared, s.after),
    ]
    for label, earlier, change, later in ledger:
        yield Claim(label, m.steps, flowers(earlier) + change == flowers(later))


@HAMSTERS.theorem(rules.board_exit, rules.hippo_reveal, rules.trapped)
def banked_never_falls(m: Model[Step]) -> Iterator[Claim]:
    """Banked flowers never fall, and they rise only for a hamster that leaves."""
    s = m.step
    safe = every(
        If(And(s.leaves, s.mover == seat), new >= old, new == old)
        for seat, (new, old) in enumerate(terms.paired(s.after.banked, s.before.banked))
    )
    yield Claim("a step", m.steps, safe)


@HAMSTERS.theorem(rules.move, rules.harvest)
def flipped_stays_flipped(m: Model[Step]) -> Iterator[Claim]:
    """Within a round a flipped pad stays flipped, and only a move onto a pad flips it."""
    s = m.step
    kept = every(
        s.after.face_up[pad] == Or(s.before.face_up[pad], And(s.moves, s.action.pad == pad))
        for pad in s.pads
    )
    yield Claim("a step", And(m.steps, s.after.round == s.before.round), kept)


@HAMSTERS.theorem(rules.turn, rules.forced_move)
def move_limit(m: Model[Step]) -> Iterator[Claim]:
    """A turn has at most `moves_per_turn` moves, apart from those that a spring forces."""
    s, before, after = m.step, m.step.before, m.step.after
    unforced = And(s.moves, before.phase != v.SPRINGING)
    moves_left = before.moves_left - one_if(unforced)
    counted = And(after.to_move == s.mover, after.moves_left == moves_left)
    yield Claim("a move needs one left", And(m.steps, unforced), before.moves_left > 0)
    yield Claim("a turn counts them", And(m.steps, Not(s.turn_ends), Not(s.walkover)), counted)
    sprung = Or(s.flips(v.SPRING), And(s.withdraws, before.phase == v.SPRINGING))
    yield Claim("only a spring forces", And(m.steps, after.phase == v.SPRINGING), sprung)


@HAMSTERS.theorem(rules.hippo_reveal)
def hippo_takes_all(m: Model[Step]) -> Iterator[Claim]:
    """The round-ending hippo ends the round, and leaves nobody carrying or banking anything."""
    s = m.step
    fatal = And(s.flips(v.HIPPO), c.hippos_shown(s.acted) >= s.options.hippos_to_end_round)
    ended = Or(s.after.phase == v.OVER, s.after.round == s.before.round + 1)
    lost = And(same(s.after.carried, 0), same(s.after.banked, s.before.banked))
    yield Claim("that hippo", And(m.steps, fatal), And(ended, lost))


@HAMSTERS.theorem(rules.turn, rules.forced_move, rules.peek, rules.round_end, rules.withdrawal)
def round_bounded(m: Model[Step]) -> Iterator[Claim]:
    """Withdrawals aside, a round has at most 5 actions a pad, plus 9, plus one for each player.

    The proof finds a positive number, `rank`, that every action makes smaller. The bound may not
    be exact, and the number of tie-break rounds has none unless the options set one.
    """
    s = m.step

    def rank(t: State) -> Int:
        face_down = count(Not(up) for up in t.face_up)
        owed = one_if(t.phase != v.TURN) + one_if(t.moves_left < s.options.moves_per_turn)
        playing = count(map(t.in_round, SEATS))
        return 5 * face_down + total([*t.flowers, *t.carried]) + playing + owed

    longest = 5 * len(s.pads) + 9 + s.options.players
    moves = [And(s.moves, s.action.pad == pad) for pad in s.pads]
    cases = [*moves, s.peeks, s.leaves, s.ends_turn, s.steals, s.shifts]
    yield Claim("it starts low", m.start, rank(s.before) <= longest)
    yield Claim("it starts low again", And(m.steps, s.deals), rank(s.after) <= longest)
    goes_on, fall = And(m.steps, Not(s.round_ends)), rank(s.before) - rank(s.after)
    yield Claim("it falls", And(goes_on, Not(s.withdraws)), fall > 0, cases)
    yield Claim("no withdrawal raises it", And(goes_on, s.withdraws, Not(s.walkover)), fall >= 0)
    yield Claim("it stays positive", And(m.sound, s.before.phase != v.OVER), rank(s.before) > 0)


@HAMSTERS.theorem(rules.rounds, rules.scoring, rules.tie_break, rules.withdrawal)
def single_winner(m: Model[Step]) -> Iterator[Claim]:
    """The game ends only after its last round, with one leader unless the options share wins.
    Only a withdrawal that leaves one seat ends it sooner, and then that seat wins.
    """
    s, o, winners = m.step, m.step.options, m.step.outcome.winners
    at_limit = And(o.tie_break_limit != v.UNSET, s.after.round >= o.rounds + o.tie_break_limit)
    shared, stays = Or(o.tie_break == v.SHARED, at_limit), s.staying(s.after)
    decided = And(
        If(terms.several(stays), s.after.round >= o.rounds, same(winners, stays)),
        same(winners, c.leaders(s, s.after)),
        If(shared, count(winners) >= 1, count(winners) == 1),
    )
    yield Claim("the end", And(m.steps, s.after.phase == v.OVER), decided)


@HAMSTERS.theorem(rules.withdrawal, rules.scoring, rules.tie_break)
def withdrawn_is_out(m: Model[Step]) -> Iterator[Claim]:
    """A seat that has withdrawn never moves or wins, and its flowers never count in a tie."""
    s = m.step
    return out_for_good(m, s.before.banked, [s.deals, *s.sits_out, *s.outcome.winners])


@HAMSTERS.theorem(rules.entry, rules.move, rules.tile_action, rules.peek, rules.board_exit)
def legality_is_public(m: Model[Step]) -> Iterator[Claim]:
    """What is legal does not depend on face-down tiles."""
    real, twin = m.step.before, m.step.state("twin")
    looks_alike = And(
        same(twin, vars(real) | {"tiles": twin.tiles}),
        every(Implies(real.face_up[p], twin.tiles[p] == real.tiles[p]) for p in m.step.pads),
    )
    legal_in_twin = substitute(m.legal, *terms.paired(real, twin))
    yield Claim("twins", And(m.sound, looks_alike), m.legal == legal_in_twin, twin=twin)
