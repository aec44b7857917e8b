"""For each rule id, a mistake in the engine that its proof and its property must find.

Each wraps one function, so it outlasts any edit that keeps that function's name and parameters.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

import attrs

from hippo_rules import hopp
from hippo_rules.hamsters import rules as hamsters_rules
from hippo_rules.hamsters import transitions as hamsters_steps
from hippo_rules.hamsters.board import Pad, with_cell
from hippo_rules.hamsters.pieces import Hamster, Status, changed_hamster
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
        real, wrong = getattr(self.module, self.name), self.wrong

        def faulty(*arguments: Any, **keywords: Any) -> Any:
            return wrong(real, *arguments, **keywords)

        setattr(self.module, self.name, faulty)
        try:
            yield
        finally:
            setattr(self.module, self.name, real)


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
        "capped_points",
        lambda real, points, options: real(points - 1, options) + 1,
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
