"""Leaks of what a seat has not seen, and slips that only a physical game makes.

Each function wraps one of the engine's, which it gets as `real`. Its name says what goes wrong.
"""

from z3 import And

from hippo_rules import hamsters, hopp
from hippo_rules.core.results import after, done
from hippo_rules.core.values import replaced
from hippo_rules.hamsters import Pad, Tile
from hippo_rules.hamsters.board import with_cell
from hippo_rules.hamsters.unchecked import changed as changed_pond
from hippo_rules.hopp.board import NO_SLOTS, including, without
from hippo_rules.hopp.unchecked import changed as changed_circle
from hippo_rules.spec.hamsters.variables import HIPPO
from tests.engine_faults import EngineFault

LEAKS, USES, PHYSICAL = [], [], []


def fault(faults, module, name, part, players=2):
    def listed(wrong):
        game, words = module.__name__.split(".")[1], wrong.__name__.replace("_", " ")
        faults.append(EngineFault(game, words, part, module, name, wrong, players))
        return faults[-1]

    return listed


@fault(LEAKS, hamsters, "view", "view", players=3)
def seat_2_gets_the_view_of_seat_0(real, state, seat, recall):
    return real(state, 0 if seat == 2 else seat, recall=recall)


@fault(LEAKS, hamsters, "view", "view")
def a_spectator_sees_the_middle_tile(real, state, seat, recall):
    flipped = changed_pond(state, face_down=hamsters.board.without(state.face_down, Pad(1, 1)))
    return real(flipped if seat is None else state, seat, recall=recall)


@fault(LEAKS, hamsters.views, "legal_actions", "view")
def a_view_offers_no_move_onto_a_hippo_in_the_corner(real, state):
    safe = state.pond[0][0] is not Tile.HIPPO
    return tuple([action for action in real(state) if safe or action != hamsters.Move(Pad(0, 0))])


@fault(LEAKS, hopp, "view", "view")
def a_4_on_top_makes_the_pile_look_lower(real, state, seat, recall):
    pile = state.pile[1:] if state.pile[:1] == (4,) else state.pile
    return real(changed_circle(state, pile=pile), seat, recall=recall)


@fault(LEAKS, hopp, "view", "view")
def seat_1_always_recalls(real, state, seat, recall):
    return real(state, seat, recall=recall or seat == 1)


@fault(LEAKS, hopp, "view", "view")
def recall_shows_the_unseen_cards(real, state, seat, recall):
    return real(changed_circle(state, unseen=NO_SLOTS), seat, recall=recall)


@fault(LEAKS, hopp, "view", "view")
def a_hidden_4_under_the_bird_shows_as_unseen(real, state, seat, recall):
    telling = state.bird is not None and state.circle[state.bird] == 4 and not recall
    unseen = including(state.unseen, (state.bird,)) if telling else state.unseen
    return real(changed_circle(state, unseen=unseen), seat, recall=recall)


@fault(LEAKS, hopp.transitions, "_refill", "apply reveal")
def the_last_refill_counts_as_seen(real, state, gap):
    state, events = real(state, gap)
    seen = changed_circle(state, unseen=without(state.unseen, gap))
    return done(state if state.pile else seen, events)


@fault(LEAKS, hopp.rules, "setup", "new_game")
def a_card_of_the_opening_look_counts_as_unseen(real, *given):
    return changed_circle(real(*given), unseen=including(NO_SLOTS, (0,)))


@fault(LEAKS, hamsters, "view", "view")
def the_last_view_holds_the_seed(real, state, seat, recall):
    over = state.to_move is None
    return real(changed_pond(state, step=state.seed) if over else state, seat, recall=recall)


@fault(LEAKS, hamsters, "view", "view")
def a_view_holds_the_later_ponds(real, state, seat, recall):
    return real(changed_pond(state, step=state.next_ponds), seat, recall=recall)


@fault(USES, hamsters, "view", "view")
def a_view_tells_whether_the_seed_is_odd(real, state, seat, recall):
    return real(changed_pond(state, step=state.step + state.seed % 2), seat, recall=recall)


@fault(USES, hamsters, "explain", "twins refuse leave")
def a_refusal_tells_whether_a_pond_is_arranged(real, state, action):
    refusal = real(state, action)
    return hamsters.refusals.CANNOT_PASS() if refusal and state.next_ponds else refusal


@fault(USES, hamsters.transitions, "_round_end", "the round's end")
def an_event_tells_a_tile_of_the_next_pond(real, state, cause):
    return real(state, "hippo" if state.next_ponds[0][0][0] is Tile.HIPPO else cause)


@fault(LEAKS, hopp.legality, "_off_the_circle", "twins refuse reveal")
def a_refusals_detail_is_a_card(real, state, slot):
    telling = hopp.refusals.CARD_FACE_UP(slot=state.circle[0] or 0)
    return telling if slot == 20 else real(state, slot)


@fault(LEAKS, hamsters.legality, "_off_the_pond", "twins refuse shift")
def a_refusals_detail_hints_at_a_hippo(real, state, pad):
    if (refusal := real(state, pad)) and state.pond[1][1] is Tile.HIPPO:
        return hamsters.refusals.NO_SUCH_PAD(pad=str(pad), last="b2")
    return refusal


_WARM = hopp.refusals.NOT_PHYSICAL._replace(template="Warm, but these cards take no names.")


@fault(LEAKS, hopp.legality, "explain_name", "twins refuse reveal")
def a_right_guess_is_refused_in_other_words(real, state, action):
    return _WARM() if state.circle[action.slot] == action.value else real(state, action)


@fault(LEAKS, hopp.legality, "why_not_withdraw", "twins refuse withdraw", players=3)
def a_refused_withdrawal_hints_at_the_pile(real, state, seat):
    refusal = real(state, seat)
    return hopp.refusals.GAME_OVER() if refusal and state.pile[:1] == (1,) else refusal


@fault(LEAKS, hopp.transitions, "_refill", "apply reuse")
def a_refill_with_a_3_has_one_more_event(real, state, gap):
    return after((hopp.CircleHidden(),) if state.pile[0] == 3 else (), real(state, gap))


@fault(LEAKS, hopp.transitions, "_withdrawal", "withdraw")
def a_withdrawals_events_hint_at_the_pile(real, state, seat):
    return after((hopp.CircleHidden(),) if state.pile[:1] == (2,) else (), real(state, seat))


_WARNING = hamsters.ChoiceLapsed(0, Tile.LOOKOUT)


@fault(LEAKS, hamsters.transitions, "_peek", "apply peek")
def a_peek_at_a_hippo_has_one_more_event(real, state, seat, pad):
    hippo = state.pond[pad.row][pad.column] is Tile.HIPPO
    return after((_WARNING,) if hippo else (), real(state, seat, pad))


SHARED = [
    (
        a_refill_with_a_3_has_one_more_event,
        lambda s: (And(s.caught, s.before.pile[0] == 3), hopp.CircleHidden()),
    ),
    (
        a_withdrawals_events_hint_at_the_pile,
        lambda s: (And(s.withdraws, s.before.pile[0] == 2), hopp.CircleHidden()),
    ),
    (a_peek_at_a_hippo_has_one_more_event, lambda s: (And(s.peeks, s.tile == HIPPO), _WARNING)),
]
"""Leaks, each with the event by which the mapping could make the same mistake."""


@fault(PHYSICAL, hamsters.transitions, "_setup", "the round's end")
def the_named_tiles_stay_for_round_6(real, state, playing):
    dealt, events = real(state, playing)
    stale = state.physical and state.round >= 6
    return done(changed_pond(dealt, pond=state.pond) if stale else dealt, events)


@fault(PHYSICAL, hamsters.transitions, "named", "apply peek")
def naming_one_tile_forgets_another(real, state, pad, tile):
    told = real(state, pad, tile)
    bare = changed_pond(told, pond=with_cell(told.pond, Pad(2, 2), None))
    return bare if Pad(2, 2) in state.face_down and pad != Pad(2, 2) else told


@fault(PHYSICAL, hamsters.physical, "_copy_is_left", "the name in peek")
def a_second_hippo_always_overrules_the_peek_at_the_first(real, state, tile):
    secret = hamsters.physical._named_in_secret(state, tile)
    return False if tile is Tile.HIPPO and secret else real(state, tile)


@fault(PHYSICAL, hamsters.legality, "explain_name", "the name in move")
def a_hippo_cannot_be_named_after_round_3(real, state, action):
    late = action.tile is Tile.HIPPO and state.round > 3
    return hamsters.refusals.NAME_DIFFERS(pad="a1") if late else real(state, action)


@fault(PHYSICAL, hopp.transitions, "named", "apply reveal")
def a_4_is_written_down_as_a_3(real, state, action):
    wrong = changed_circle(state, circle=replaced(state.circle, action.slot, 3))
    return wrong if action.value == 4 else real(state, action)


@fault(PHYSICAL, hopp.legality, "explain_name", "the name in reveal")
def a_card_of_which_the_deck_has_one_is_refused(real, state, action):
    if state.circle[action.slot] is None and state.options.deck.count(action.value) == 1:
        return hopp.refusals.NONE_LEFT(value=action.value, count=1)
    return real(state, action)


@fault(PHYSICAL, hopp.rules, "catch_ends_game", "apply reuse")
def an_unknown_card_on_the_pile_ends_the_game(real, pile):
    return real(pile) or pile[0] is None
