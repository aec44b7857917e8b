"""Mistakes in the engine: `FAULTS` has some for each rule id, and `SLIPS` those of other kinds.

The proof must find them all, and a rule's property the faults of that rule. Each wraps one
function, so it outlasts any edit that keeps that function's name and parameters.
"""

from __future__ import annotations

import inspect
import linecache
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import ModuleType
from typing import Any

import attrs

from hippo_rules import hamsters, hopp
from hippo_rules.core import chance, unchecked
from hippo_rules.core.results import done
from hippo_rules.hamsters import dealing as hamsters_dealing
from hippo_rules.hamsters import legality as hamsters_legality
from hippo_rules.hamsters import refusals as hamsters_refusals
from hippo_rules.hamsters import rules as hamsters_rules
from hippo_rules.hamsters import transitions as hamsters_steps
from hippo_rules.hamsters.board import Pad, with_cell
from hippo_rules.hamsters.pieces import Hamster, Phase, Status, changed_hamster
from hippo_rules.hopp import dealing as hopp_dealing
from hippo_rules.hopp import rules as hopp_rules
from hippo_rules.hopp import transitions as hopp_steps
from hippo_rules.hopp.board import without
from hippo_rules.hopp.unchecked import changed


@attrs.frozen
class EngineFault:
    """A deliberate mistake in the engine.

    Attributes:
        rule: The id of the rule that it breaks.
        words: What goes wrong.
        part: The part of the proof that has to notice.
        module: Where the function is looked up.
        name: The function that is replaced.
        wrong: Takes the real function, and then that function's arguments.
        players: How many seats it takes to show.
    """

    rule: str
    words: str
    part: str
    module: ModuleType
    name: str
    wrong: Callable[..., Any]
    players: int = 2

    @contextmanager
    def planted(self) -> Iterator[None]:
        """Put the mistake into the running engine for the length of a block."""
        real = getattr(self.module, self.name)
        setattr(self.module, self.name, _given(real, self.wrong))
        try:
            yield
        finally:
            setattr(self.module, self.name, real)


def _given(real: Any, wrong: Callable[..., Any]) -> Any:
    """Give `partial(wrong, real)` as a function with a source, which the interpreter can read."""
    _, *rest = inspect.signature(wrong).parameters.values()
    head = ", ".join(str(it.replace(annotation=it.empty)) for it in rest)
    passed = ", ".join("*" * (it.kind is it.VAR_POSITIONAL) + it.name for it in rest)
    source = f"def faulty({head}):\n    return wrong(real, {passed})\n"
    file, names = f"<faulty({head})>", {"wrong": wrong, "real": real}
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    exec(compile(source, file, "exec"), names)
    return names["faulty"]


def _own_card_allowed(real: Any, state: hopp.State, action: hopp.Action) -> Any:
    own = isinstance(action, hopp.ReusePenalty) and action.owner == state.to_move
    return None if own else real(state, action)


def _banks_one_of_twelve(real: Any, hamster: Hamster, status: Status) -> Hamster:
    out: Hamster = real(hamster, status)
    lucky = status is Status.TRAPPED and hamster.carried >= 12
    return changed_hamster(out, banked=out.banked + 1) if lucky else out


FAULTS = (
    EngineFault(
        "hopp.setup",
        "seat 0 starts, whatever the first seat",
        "new_game",
        hopp_rules,
        "setup",
        lambda real, *given: changed(real(*given), to_move=0),
    ),
    EngineFault(
        "hopp.memorise",
        "the first card stays face up",
        "apply place",
        hopp_rules,
        "hidden_after_look",
        lambda real, circle: without(real(circle), 0),
    ),
    EngineFault(
        "hopp.reveal",
        "the card turned up is face down again at once",
        "apply reveal",
        hopp_rules,
        "reveal",
        lambda real, circle, face_down, slot: (real(circle, face_down, slot)[0], face_down),
    ),
    EngineFault(
        "hopp.reveal",
        "the first slot is never offered",
        "legal_actions",
        hopp,
        "legal_actions",
        lambda real, state: tuple(action for action in real(state) if action != hopp.Reveal(0)),
    ),
    EngineFault(
        "hopp.penalty-reuse",
        "a player may reuse a card of their own",
        "explain reuse",
        hopp,
        "explain",
        _own_card_allowed,
    ),
    EngineFault(
        "hopp.penalty-reuse",
        "the cap is one too high",
        "apply reuse",
        hopp_rules,
        "points_won",
        lambda real, passed, reused, options: real(passed[1:], reused, options) + len(passed[:1]),
    ),
    EngineFault(
        "hopp.passing-points",
        "the first card passed scores nothing",
        "apply reveal",
        hopp_rules,
        "slots_passed",
        lambda real, face_down, path: real(face_down, path[1:]),
    ),
    EngineFault(
        "hopp.bird-landing",
        "the bird is never caught on the fourth slot",
        "apply reveal",
        hopp_rules,
        "is_safe",
        lambda real, face_down, slot: real(face_down, slot) or slot == 3,
    ),
    EngineFault(
        "hopp.flip-back",
        "cards equal to the one taken stay up",
        "apply reveal",
        hopp_rules,
        "slots_turned_back",
        lambda real, circle, face_down, taken: real(circle, face_down, taken - 1),
    ),
    EngineFault(
        "hopp.refill",
        "the card that fills the gap stays on the pile too",
        "apply reveal",
        hopp_rules,
        "refill",
        lambda real, circle, pile, gap: (real(circle, pile, gap)[0], pile),
    ),
    EngineFault(
        "hopp.game-end",
        "the game ends with a card left in the pile",
        "apply reveal",
        hopp_rules,
        "catch_ends_game",
        lambda real, pile: real(pile[1:]),
    ),
    EngineFault(
        "hopp.scoring",
        "one penalty card of each hand is free",
        "the scoring",
        hopp_rules,
        "scoring",
        lambda real, points, hands, *rest: real(points, [held[1:] for held in hands], *rest),
    ),
    EngineFault(
        "hopp.withdrawal",
        "a withdrawn seat is not skipped",
        "apply reveal",
        hopp_rules,
        "next_seat",
        lambda real, seat, players, withdrawn: real(seat, players, ()),
        players=3,
    ),
    EngineFault(
        "hopp.withdrawal",
        "a withdrawn seat can win at Hopp",
        "the scoring",
        hopp_rules,
        "scoring",
        lambda real, points, hands, options, withdrawn: real(points, hands, options, ()),
    ),
    EngineFault(
        "hopp.withdrawal",
        "a withdrawal takes the first seat's points off the table",
        "withdraw",
        hopp_steps,
        "_withdrawal",
        lambda real, state, seat: real(changed(state, points=(0, *state.points[1:])), seat),
    ),
    EngineFault(
        "hopp.withdrawal",
        "the last seat of Hopp plays on alone",
        "withdraw",
        hopp_rules,
        "one_seat_left",
        lambda real, players, withdrawn: False,
    ),
    EngineFault(
        "hamsters.setup",
        "the middle pad gets no flower",
        "the round's end",
        hamsters_rules,
        "starting_flowers",
        lambda real, size: with_cell(real(size), Pad(size // 2, size // 2), 0),
    ),
    EngineFault(
        "hamsters.rounds",
        "later rounds forget the first seat",
        "the round's end",
        hamsters_rules,
        "starting_seat",
        lambda real, number, seats, first_seat: real(number, seats, 0),
    ),
    EngineFault(
        "hamsters.rounds",
        "a deal announces one hippo too many",
        "the round's end",
        hamsters_rules,
        "hippos_in_round",
        lambda real, *given: real(*given) + 1,
    ),
    EngineFault(
        "hamsters.turn",
        "a hamster cannot leave after its last move",
        "apply steal",
        hamsters_rules,
        "turn_goes_on",
        lambda real, hamster, moves_left, *others: moves_left > 0,
    ),
    EngineFault(
        "hamsters.entry",
        "a hamster may enter by an inner pad",
        "explain move",
        hamsters_rules,
        "entry_pads",
        lambda real, face_down, size: face_down,
    ),
    EngineFault(
        "hamsters.move",
        "a hamster may jump to any face-down pad",
        "legal_actions",
        hamsters_rules,
        "open_neighbours",
        lambda real, face_down, pad: face_down,
    ),
    EngineFault(
        "hamsters.harvest",
        "a heap of flowers gives only one",
        "apply move of seat 0",
        hamsters_rules,
        "harvest",
        lambda real, *given: (min(real(*given)[0], 1), *real(*given)[1:]),
    ),
    EngineFault(
        "hamsters.tile-action",
        "a star lotus gives two flowers",
        "apply move of seat 0",
        hamsters_rules,
        "flowers_gained",
        lambda real, *given: min(real(*given), 2),
    ),
    EngineFault(
        "hamsters.forced-move",
        "a forced move counts",
        "apply move of seat 0",
        hamsters_rules,
        "moves_left_after",
        lambda real, phase, moves_left: max(moves_left - 1, 0),
    ),
    EngineFault(
        "hamsters.peek",
        "a peek is free",
        "apply peek",
        hamsters_rules,
        "peek",
        lambda real, hamster, pad, cost: real(hamster, pad, 0),
    ),
    EngineFault(
        "hamsters.board-exit",
        "leaving forgets the flowers banked before",
        "apply leave",
        hamsters_rules,
        "board_exit",
        lambda real, hamster: real(changed_hamster(hamster, banked=0)),
    ),
    EngineFault(
        "hamsters.trapped",
        "a trapped hamster with 12 or more flowers banks one",
        "the turn's end of seat 0",
        hamsters_rules,
        "put_out",
        _banks_one_of_twelve,
    ),
    EngineFault(
        "hamsters.hippo-reveal",
        "a hippo that eats seat 0 does not count",
        "apply move of seat 0",
        hamsters_rules,
        "hippos_end_round",
        lambda real, seats, options: real(seats[1:], options),
    ),
    EngineFault(
        "hamsters.round-end",
        "the round ends with seat 0 still in it",
        "the turn's end of seat 0",
        hamsters_rules,
        "all_are_out",
        lambda real, seats: real(seats[1:]),
    ),
    EngineFault(
        "hamsters.scoring",
        "no more than 20 flowers count",
        "outcome",
        hamsters_rules,
        "scoring",
        lambda real, seats, *rest: real(
            [changed_hamster(h, banked=min(h.banked, 20)) for h in seats], *rest
        ),
    ),
    EngineFault(
        "hamsters.tie-break",
        "the limit allows one tie-break less",
        "the round's end",
        hamsters_rules,
        "tie_break_seats",
        lambda real, seats, played, *rest: real(seats, played + 1, *rest),
    ),
    EngineFault(
        "hamsters.withdrawal",
        "a withdrawn hamster is back in the next round",
        "the round's end",
        hamsters_rules,
        "staying",
        lambda real, players, withdrawn: real(players, ()),
        players=3,
    ),
    EngineFault(
        "hamsters.withdrawal",
        "a withdrawn seat counts in a tie",
        "the round's end",
        hamsters_rules,
        "tie_break_seats",
        lambda real, seats, played, options, withdrawn: real(seats, played, options, ()),
        players=3,
    ),
    EngineFault(
        "hamsters.withdrawal",
        "a withdrawn seat can win at Hamsters",
        "outcome",
        hamsters_rules,
        "scoring",
        lambda real, seats, withdrawn: real(seats, ()),
    ),
    EngineFault(
        "hamsters.withdrawal",
        "a withdrawn hamster keeps what it carries",
        "withdraw",
        hamsters_rules,
        "withdrawal",
        lambda real, hamster: changed_hamster(real(hamster), carried=hamster.carried),
    ),
    EngineFault(
        "hamsters.withdrawal",
        "a steal that has lost its last victim does not lapse",
        "withdraw",
        hamsters_rules,
        "victims",
        lambda real, seats, thief: [seat for seat in range(len(seats)) if seat != thief],
        players=3,
    ),
    EngineFault(
        "hamsters.withdrawal",
        "another's withdrawal ends the turn",
        "withdraw",
        hamsters_steps,
        "_go_on",
        lambda real, state: hamsters_steps._pass_turn(state, state.to_move),
        players=3,
    ),
)


def _slip(game, words, part, module, name, wrong, *, says, players=2):
    """Give a fault that breaks no one rule, and a pattern for what the proof must say of it."""
    return EngineFault(game, words, part, module, name, wrong, players), says


def _spring_by_name(real, state, seat, phase, moves_left):
    return real(state, seat, "spring" if phase is Phase.SPRING else phase, moves_left)


def _pile_as_list(real, circle, pile, gap):
    return real(circle, pile, gap)[0], list(pile[1:])


def _passes_unasked(real, state, action):
    if isinstance(action, hamsters.EndTurn) and state.to_move is not None:
        return hamsters_steps._pass_turn(state, state.to_move)
    return real(state, action)


def _late_reuse_of_ones_own(real, state, action):
    if state.step > 120 and action.owner == state.to_move:
        return done(state, ())
    return real(state, action)


def _refuses_with_another_error(real, state, action):
    if state.to_move is None:
        raise ValueError("The game is over.")
    return real(state, action)


def _cuts_later_events(real, state, seat):
    rest = real(state, seat)
    return done(rest.state, rest.events[:6])


def _wrong_late_round(real, number, options):
    schedule = options.hippos_per_round
    return real(number, options) if number <= len(schedule) else schedule[-2]


@attrs.frozen
class _Key:
    played: int
    options: hamsters.Options = attrs.field(eq=False)


@lru_cache
def _cached_tie_break(real, seats, key, withdrawn):
    return real(seats, key.played, key.options, withdrawn)


_key = unchecked.builder(_Key)
_never_forty = unchecked._compiled(
    Hamster,
    "build",
    list(attrs.fields_dict(Hamster)),
    {name: name for name in attrs.fields_dict(Hamster)} | {"banked": "min(banked, 39)"},
)

SLIPS = (
    # A result that equals the right one, and has another type.
    _slip(
        "hamsters",
        "a phase is stored by its name",
        "apply move of seat 0",
        hamsters_steps,
        "_waiting_for",
        _spring_by_name,
        says="the type of state.phase",
    ),
    _slip(
        "hamsters",
        "a withdrawal leaves a status by its name",
        "withdraw",
        hamsters_rules,
        "withdrawal",
        lambda real, hamster: changed_hamster(real(hamster), status=real(hamster).status.value),
        says=r"the type of state.hamsters\[\d].status",
    ),
    _slip(
        "hopp",
        "seat 1 is stored as True",
        "withdraw",
        hopp_rules,
        "withdrawal",
        lambda real, withdrawn, seat: real(withdrawn, True if seat == 1 else seat),
        says="the type of",
    ),
    _slip(
        "hopp",
        "the pile becomes a list",
        "apply reveal",
        hopp_rules,
        "refill",
        _pile_as_list,
        says="the type of state.pile",
    ),
    # Refusals.
    _slip(
        "hamsters",
        "apply lets anyone pass",
        "refuse end",
        hamsters,
        "apply",
        _passes_unasked,
        says="(?s)does not refuse.*on the engine: apply plays it",
    ),
    _slip(
        "hopp",
        "after 120 steps apply takes a player's own card",
        "refuse reuse",
        hopp,
        "apply",
        _late_reuse_of_ones_own,
        says="(?s)does not refuse.*on the engine: apply plays it",
    ),
    _slip(
        "hamsters",
        "after the end apply raises another error",
        "refuse leave",
        hamsters,
        "apply",
        _refuses_with_another_error,
        says="(?s)what is raised.*on the engine: it raises ValueError",
    ),
    _slip(
        "hamsters",
        "a refusal lacks one of its details",
        "explain shift",
        hamsters_refusals,
        "SHIFT_NOT_ADJACENT",
        lambda real, pad, origin: real(pad=pad),
        says="(?s)while making a refusal.*on the engine: it raises KeyError",
    ),
    _slip(
        "hamsters",
        "the refusal of a second withdrawal lacks its seat",
        "refuse withdraw",
        hamsters_refusals,
        "ALREADY_WITHDRAWN",
        lambda real, seat: real(),
        says="(?s)KeyError.*on the engine: it raises KeyError",
        players=3,
    ),
    _slip(
        "hamsters",
        "a dealt game lets a player call a tile a star lotus",
        "explain move",
        hamsters_legality,
        "explain_name",
        lambda real, state, move: None if move.tile == "star_lotus" else real(state, move),
        says="(?s)what `explain` allows.*on the engine: explain gives None",
    ),
    _slip(
        "hopp",
        "apply overlooks the name of a card in a dealt game",
        "refuse reveal",
        hopp,
        "apply",
        lambda real, state, action: done(state, ()) if action.value else real(state, action),
        says="(?s)does not refuse.*on the engine: apply plays it",
    ),
    # The deal.
    _slip(
        "hamsters",
        "a new game drops its arranged ponds",
        "new_game",
        hamsters,
        "new_game",
        lambda real, players, seed, options=None, ponds=None: real(
            players, seed=seed, options=options
        ),
        says="what is asked",
    ),
    _slip(
        "hamsters",
        "only 128 bits of a seed count",
        "new_game",
        chance,
        "seed_or_fresh",
        lambda real, seed: real(seed) & 2**128 - 1,
        says=r"(?s)what is asked.*seed = \d{39}",
    ),
    _slip(
        "hamsters",
        "a deal uses up two arranged ponds",
        "the deal",
        hamsters_dealing,
        "after_first",
        lambda real, ponds: real(real(ponds)),
        says="the length of the deal",
    ),
    _slip(
        "hamsters",
        "from round 7 on the deck has one more hippo",
        "the round's deck",
        hamsters_rules,
        "round_deck",
        lambda real, number, options: (
            real(number, options) + [hamsters.Tile.HIPPO] * min(number - 6, 1)
        ),
        says="the round's deck",
    ),
    _slip(
        "hopp",
        "the last two arranged cards change places",
        "new_game",
        hopp_dealing,
        "_whole_deck",
        lambda real, cards, options: (*cards[:-2], cards[-1], cards[-2]),
        says="(?s)state.pile.*on the engine: new_game gives pile",
    ),
    _slip(
        "hopp",
        "a game without options has a cap of 0",
        "new_game",
        hopp,
        "new_game",
        lambda real, players, seed=0, options=None, cards=None: real(
            players, seed=seed, options=options or hopp.Options(reuse_cap=0), cards=cards
        ),
        says="what is asked",
    ),
    # What holds the parts of the proof together.
    _slip(
        "hamsters",
        "a trap keeps only six of the events that follow",
        "the turn's end of seat 0",
        hamsters_steps,
        "_trapped",
        _cuts_later_events,
        says="a use of LaterResult.state",
    ),
    _slip(
        "hamsters",
        "a cache of tie-breaks does not tell options apart",
        "the round's end",
        hamsters_rules,
        "tie_break_seats",
        lambda real, seats, played, options, withdrawn: _cached_tie_break(
            real, seats, _key(played, options), withdrawn
        ),
        says="a cache whose key ignores a field of _Key",
    ),
    _slip(
        "hamsters",
        "a generated constructor banks no more than 39",
        "apply leave",
        hamsters_rules,
        "board_exit",
        lambda real, hamster: _never_forty(None, Status.LEFT, 0, real(hamster).banked, ()),
        says="a constructor that does more than move its arguments",
    ),
    # Larger tables, and a fault that trips the constructors too.
    _slip(
        "hamsters",
        "nobody can steal from the sixth seat",
        "explain steal",
        hamsters_rules,
        "victims",
        lambda real, seats, thief: [seat for seat in real(seats, thief) if seat != 5],
        says="(?s)what `explain` allows.*victim=5",
        players=6,
    ),
    _slip(
        "hamsters",
        "a tie-break takes the hippos of the last round but one",
        "the round's end",
        hamsters_rules,
        "hippos_in_round",
        _wrong_late_round,
        says="(?s)no such index.*counterexample.*on the engine: .* raises IndexError",
    ),
)
