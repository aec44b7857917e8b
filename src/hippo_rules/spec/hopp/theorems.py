"""What is proved of Hippo Hopp."""

from collections.abc import Iterator
from itertools import pairwise

from z3 import And, If, Implies, Not, Or, substitute

from hippo_rules.spec import seats, terms
from hippo_rules.spec.hopp import rules
from hippo_rules.spec.hopp import variables as v
from hippo_rules.spec.hopp.variables import NO_CARD, SEATS, Size, State, Step
from hippo_rules.spec.model import Model
from hippo_rules.spec.terms import NONE, Bool, Int, between, count, every, same, some, total
from hippo_rules.spec.theory import Claim, Theory, exactly_one_result, out_for_good

HOPP = Theory("hopp", Step, rules, sizes=[Size()])


def played_out(s: Step, t: State) -> Bool:
    """The game has ended by a catch, and not for lack of players."""
    return And(t.phase == v.OVER, terms.several(s.staying(t)))


@HOPP.invariant(rules.setup, rules.memorise, rules.refill, rules.game_end, rules.withdrawal)
def well_formed(s: Step, t: State) -> Bool:
    """Every number is in range, the pile has no holes, and the circle has a gap only at the end."""
    over, gap, stays = t.phase == v.OVER, played_out(s, t), s.staying(t)
    taken = [*terms.cells(t.penalties), *t.discarded]
    untouched = And(t.phase != v.TURN, Not(gap), *t.face_up, *(n == 0 for n in taken))
    opens = And(t.bird == NONE, t.to_move == seats.first_from(s.options.first_seat, stays))
    return And(
        If(over, t.to_move == NONE, And(s.seated(t.to_move), stays[t.to_move])),
        If(over, some(stays), terms.several(stays)),
        If(t.bird == NONE, untouched, terms.within(t.bird, s.slots)),  # Points may be a head start.
        Implies(t.phase == v.MEMORISE, opens),
        every(
            If(And(gap, t.bird == slot), card == NO_CARD, terms.within(card, s.values))
            for slot, card in enumerate(t.circle)
        ),
        every(between(NO_CARD, card, s.size.highest) for card in t.pile),
        every(Implies(upper == NO_CARD, lower == NO_CARD) for upper, lower in pairwise(t.pile)),
        t.pile[s.size.pile] == NO_CARD,
        Implies(gap, And(t.pile[0] == NO_CARD, Not(t.face_up[t.bird]))),
        every(amount >= 0 for amount in [*t.points, *taken]),
        every(
            Or(s.seated(seat), And(t.points[seat] == 0, same(t.penalties[seat], 0)))
            for seat in SEATS
        ),
        every(Implies(t.withdrawn[seat], s.seated(seat)) for seat in SEATS),
    )


@HOPP.invariant(rules.memorise, rules.reveal, rules.bird_landing, rules.refill)
def bird_face_down(s: Step, t: State) -> Bool:
    """Between turns the bird sits on a face-down card. A card that nobody has seen is one too."""
    on_a_card = And(t.bird != NONE, Not(played_out(s, t)))
    down = terms.Row(s.slots, lambda i: And(t.circle[i] != NO_CARD, Not(t.face_up[i])))
    return And(Implies(on_a_card, down[t.bird]), *(Implies(t.unseen[i], down[i]) for i in s.slots))


def catches(s: Step) -> list[Bool]:
    """Split a step by where the bird is caught, if at all, and by whether a refill follows."""
    piles = [s.pile_is_empty, Not(s.pile_is_empty)]
    return [Not(s.caught), *(And(s.caught, s.landing == i, p) for i in s.slots for p in piles)]


@HOPP.auxiliary(rules.setup, rules.penalty_reuse, rules.bird_landing, rules.refill, rules.game_end)
def spare_cards_add_up(s: Step, t: State) -> list[Bool]:
    """Penalty cards, discards and pile add up to the first pile, plus 1 after the last catch."""
    taken = total([*terms.cells(t.penalties), *t.discarded])
    piled = count(card != NO_CARD for card in t.pile)
    return [taken + piled == s.size.pile + terms.one_if(played_out(s, t))]


@HOPP.auxiliary(
    rules.setup, rules.penalty_reuse, rules.bird_landing, rules.refill, rules.game_end, by=catches
)
def cards_conserved(s: Step, t: State) -> list[Bool]:
    """For each value, the circle, pile, penalty cards and discards hold just the deck's cards."""

    def about(value: int) -> Int:
        on_the_table = count(card == value for card in [*t.circle, *t.pile])
        return on_the_table + total(hand[value] for hand in t.penalties) + t.discarded[value]

    return [about(value) == s.options.deck[value] for value in s.values]


@HOPP.theorem(rules.memorise, rules.reveal, rules.game_end)
def never_stuck(m: Model[Step]) -> Iterator[Claim]:
    """A legal action exists until the game is over, and none after that."""
    s, opening = m.step, m.step.before.phase == v.MEMORISE
    offer = substitute(
        m.legal,
        (s.action.kind, If(opening, v.PLACE, v.REVEAL)),
        (s.action.slot, If(opening, terms.number(0), s.before.bird)),
    )
    yield Claim("before the end", And(m.sound, s.before.phase != v.OVER), offer)
    yield Claim("after the end", And(m.sound, s.before.phase == v.OVER), Not(m.legal))


@HOPP.theorem(*[rule for rule in HOPP.rules.values() if rule is not rules.setup])
def one_result(m: Model[Step]) -> Iterator[Claim]:
    """A legal action has exactly one result."""
    return exactly_one_result(m)


@HOPP.theorem(rules.setup, rules.memorise, rules.bird_landing, rules.withdrawal)
def seats_take_turns(m: Model[Step]) -> Iterator[Claim]:
    """The first seat places the bird and takes the first turn. Then play goes round the table.
    Seats that have withdrawn are skipped, and no others.
    """
    s, mover, follower = m.step, m.step.before.to_move, m.step.after.to_move
    goes_on, quits = And(m.steps, s.after.phase != v.OVER), s.action.seat == mover

    def is_skipped(seat: int) -> Bool:
        sides = mover < seat, seat < follower
        return And(s.seated(seat), If(mover < follower, And(sides), Or(sides)))

    only_withdrawn = every(Implies(is_skipped(i), s.after.withdrawn[i]) for i in SEATS)
    in_order = And(follower != mover, only_withdrawn)
    handed_on = If(quits, in_order, follower == mover)
    yield Claim("the start", m.start, mover == s.options.first_seat)
    yield Claim("the first turn", And(m.steps, s.places), follower == mover)
    yield Claim("a later turn", And(goes_on, s.hops), in_order)
    yield Claim("a withdrawal", And(goes_on, s.withdraws), handed_on)


@HOPP.theorem(rules.passing_points, rules.bird_landing)
def catch_scores_nothing(m: Model[Step]) -> Iterator[Claim]:
    """A hop that ends in a catch changes nobody's points."""
    s = m.step
    yield Claim("a catch", And(m.steps, s.caught), same(s.after.points, s.before.points))


@HOPP.theorem(rules.penalty_reuse)
def reuse_capped(m: Model[Step]) -> Iterator[Claim]:
    """A reused card scores at most the cap."""
    s = m.step
    gains = (new - old for new, old in terms.paired(s.after.points, s.before.points))
    capped = every(gain <= s.options.reuse_cap for gain in gains)
    yield Claim("a reuse", And(m.steps, s.reuses), capped)


@HOPP.theorem(rules.reveal, rules.passing_points)
def points_bounded(m: Model[Step]) -> Iterator[Claim]:
    """Only the seat to move scores, never less than 0, and less than the hop is long."""
    s = m.step
    fair = every(
        between(0, new - old, If(s.before.to_move == seat, s.distance - 1, 0))
        for seat, (new, old) in enumerate(terms.paired(s.after.points, s.before.points))
    )
    cases = [s.before.bird == slot for slot in s.slots]
    yield Claim("a hop", And(m.steps, s.hops), fair, cases)


@HOPP.theorem(rules.flip_back, rules.refill)
def low_cards_turn_down(m: Model[Step]) -> Iterator[Claim]:
    """After a catch no face-up card is at or below the one taken, and all higher ones stay up."""
    s = m.step
    exact = every(
        s.after.face_up[slot] == And(s.turned.face_up[slot], s.before.circle[slot] > s.taken)
        for slot in s.slots
    )
    high = every(Implies(s.after.face_up[i], s.after.circle[i] > s.taken) for i in s.slots)
    yield Claim("a catch", And(m.steps, s.caught), And(exact, high))


@HOPP.theorem(rules.reveal, rules.penalty_reuse, rules.refill, rules.game_end, rules.withdrawal)
def length_bounded(m: Model[Step]) -> Iterator[Claim]:
    """A game has at most {size.most_turns} turns after the bird is placed.

    The proof finds a positive number, `rank`, that every turn makes smaller. With the default deck
    the bound is exact: a test plays a two-player game of 199 turns.
    """
    s, circle = m.step, m.step.size.circle

    def rank(t: State) -> Int:
        pile = count(card != NO_CARD for card in t.pile)
        face_down = count(Not(up) for up in t.face_up)
        return (circle + 1) * pile + total(terms.cells(t.penalties)) + face_down

    goes_on = And(m.steps, s.hops, s.after.phase != v.OVER)
    reveals = [And(s.safe, s.reveals, s.action.slot == slot) for slot in s.slots]
    cases = [s.caught, And(s.safe, s.reuses), *reveals]
    yield Claim("it starts low", And(m.steps, s.places), rank(s.after) <= s.size.most_turns)
    yield Claim("it falls", goes_on, rank(s.after) < rank(s.before), cases)
    yield Claim("it stays positive", And(m.sound, s.before.phase == v.TURN), rank(s.before) > 0)
    yield Claim("a withdrawal keeps it", And(m.steps, s.withdraws), rank(s.after) == rank(s.before))
    still_opens = And(s.withdraws, s.before.phase == v.MEMORISE)
    yield Claim("there is one opening", And(m.steps, s.after.phase == v.MEMORISE), still_opens)


@HOPP.theorem(rules.game_end, rules.scoring)
def every_penalty_costs(m: Model[Step]) -> Iterator[Claim]:
    """A final score is the points less the cost of each penalty card held, the last one too."""
    s = m.step
    ends = And(m.steps, *spare_cards_add_up(s, s.before), s.after.phase == v.OVER)
    for seat in SEATS:
        held = s.after.held(seat)
        lost = s.after.points[seat] - s.outcome.scores[seat]
        hands = range(s.size.pile + 2)
        counted = some(And(held == n, lost == n * s.options.penalty_cost) for n in hands)
        yield Claim(f"seat {seat}", ends, counted)


@HOPP.theorem(rules.scoring)
def best_score_wins(m: Model[Step]) -> Iterator[Claim]:
    """A finished game has a winner. Nobody who stays scores more, and those level win too."""
    s, scores, winners = m.step, m.step.outcome.scores, m.step.outcome.winners
    stays = s.staying(s.after)
    ranked = every(
        Implies(
            And(winners[a], stays[b]),
            And(stays[a], scores[a] >= scores[b], winners[b] == (scores[a] == scores[b])),
        )
        for a in SEATS
        for b in SEATS
    )
    yield Claim("the end", And(m.steps, s.after.phase == v.OVER), And(some(winners), ranked))


@HOPP.theorem(rules.withdrawal, rules.scoring)
def withdrawn_is_out(m: Model[Step]) -> Iterator[Claim]:
    """A seat that has withdrawn never moves or wins, and its points never decide who does."""
    s = m.step
    return out_for_good(m, s.before.points, [s.after.to_move, *s.outcome.winners])


@HOPP.theorem(rules.memorise, rules.reveal, rules.penalty_reuse)
def legality_is_public(m: Model[Step]) -> Iterator[Claim]:
    """What is legal does not depend on face-down cards or on the pile's cards."""
    real, twin = m.step.before, m.step.state("twin")
    looks_alike = And(
        same(twin, vars(real) | {"circle": twin.circle, "pile": twin.pile}),
        every(Implies(real.face_up[i], twin.circle[i] == real.circle[i]) for i in m.step.slots),
        every((a == NO_CARD) == (b == NO_CARD) for a, b in terms.paired(twin.pile, real.pile)),
    )
    legal_in_twin = substitute(m.legal, *terms.paired(real, twin))
    yield Claim("twins", And(m.sound, looks_alike), m.legal == legal_in_twin, twin=twin)
