"""Every transition of Hamsters vs. Hippos: the rules in the order in which they apply."""

from collections.abc import Callable
from functools import lru_cache
from typing import Protocol

from hippo_rules.core.building import builder
from hippo_rules.core.checks import conform
from hippo_rules.core.errors import IllegalAction
from hippo_rules.core.results import Outcome, Transition, new_tuple
from hippo_rules.core.values import replaced
from hippo_rules.hamsters import events, rules
from hippo_rules.hamsters.actions import Action, EndTurn, Leave, Move, Peek, Steal
from hippo_rules.hamsters.board import Grid, Pad, Pads, all_pads
from hippo_rules.hamsters.dealing import deal
from hippo_rules.hamsters.events import EndCause, Event, LossCause
from hippo_rules.hamsters.legality import explain
from hippo_rules.hamsters.options import Options
from hippo_rules.hamsters.pieces import (
    HIPPO,
    POND,
    SPRING,
    TURN,
    Hamster,
    Phase,
    Status,
    Tile,
    build_hamster,
)
from hippo_rules.hamsters.state import State, draft_state

# Events are values, so those that recur all the time are made once.
_turn_started = lru_cache(maxsize=6)(events.TurnStarted)
_choice_offered = lru_cache(maxsize=24)(events.ChoiceOffered)
_choice_lapsed = lru_cache(maxsize=24)(events.ChoiceLapsed)
_flowers_found = lru_cache(maxsize=18)(events.FlowersFound)
_hamster_moved = builder(events.HamsterMoved)
_flowers_harvested = builder(events.FlowersHarvested)
_pad_flipped = builder(events.PadFlipped)
_flowers_lost = builder(events.FlowersLost)
_flower_stolen = builder(events.FlowerStolen)
_flower_shifted = builder(events.FlowerShifted)
_pad_peeked = builder(events.PadPeeked)
_hamster_left = builder(events.HamsterLeft)
_hamster_eaten = builder(events.HamsterEaten)
_hamster_trapped = builder(events.HamsterTrapped)
_game_ended = builder(events.GameEnded)
_round_ended = builder(events.RoundEnded)
_round_dealt = builder(events.RoundDealt)


class _Table(Protocol):
    """A draft of the next state. Each step below changes it, and notes what happened."""

    options: Options
    round: int
    pond: Grid[Tile]
    face_down: Pads
    flowers: Grid[int]
    hamsters: tuple[Hamster, ...]
    phase: Phase
    to_move: int | None
    moves_left: int
    step: int
    seed: int
    next_ponds: tuple[Grid[Tile], ...]


_draft: Callable[[State], _Table] = draft_state


def apply(state: State, action: Action) -> Transition[State, Event]:
    """Play an action for the seat to move. Return the next state and what happened.

    Raises:
        IllegalAction: With the violation that `explain` gives.
    """
    if violation := explain(state, action):
        raise IllegalAction(violation)
    table, seat = _draft(state), state.to_move
    assert seat is not None
    table.step += 1
    happened: list[Event] = []
    if type(action) is Move:
        _move(table, seat, action.pad, happened)
    elif type(action) is Peek:
        _peek(table, seat, action.pad, happened)
    elif type(action) is EndTurn:
        _pass_turn(table, seat, happened)
    elif type(action) is Leave:
        _leave(table, seat, happened)
    elif type(action) is Steal:
        table.hamsters = rules.steal(table.hamsters, seat, action.victim)
        happened.append(_flower_stolen(seat, action.victim))
        _go_on(table, seat, happened)
    else:
        table.flowers = rules.shift(table.flowers, action.source, action.target)
        happened.append(_flower_shifted(seat, action.source, action.target))
        _go_on(table, seat, happened)
    table.__class__ = State  # type: ignore[assignment]  # This freezes the draft.
    return new_tuple(Transition, (table, tuple(happened)))


def outcome(state: State) -> Outcome | None:
    """Give the scores and winners, or `None` while the game goes on."""
    if conform(state, State, "state").to_move is not None:
        return None
    return rules.scoring(state.hamsters)


def _move(table: _Table, seat: int, pad: Pad, happened: list[Event]) -> None:
    hamster, forced = table.hamsters[seat], table.phase is SPRING
    table.moves_left = rules.forced_move(table.phase, table.moves_left)
    happened.append(_hamster_moved(seat, hamster.pad, pad, forced, table.moves_left))

    picked, table.flowers, table.face_down = rules.harvest(table.flowers, table.face_down, pad)
    if picked:
        happened.append(_flowers_harvested(seat, pad, picked))
    tile = table.pond[pad.row][pad.column]
    happened.append(_pad_flipped(seat, pad, tile))

    carried = hamster.carried + picked
    change = rules.tile_action(tile, carried)
    if change > 0:
        happened.append(_flowers_found(seat, change))
    elif change:
        happened.append(_flowers_lost(seat, -change, "splash"))
    hamster = build_hamster(pad, POND, carried + change, hamster.banked, hamster.peeked)
    table.hamsters = replaced(table.hamsters, seat, hamster)

    if tile is HIPPO:
        _meet_hippo(table, seat, pad, happened)
    elif not (choice := rules.CHOICES.get(tile)):
        _go_on(table, seat, happened)
    elif rules.has_target(choice, table.hamsters, seat, table.flowers, table.face_down):
        table.phase = choice
        happened.append(_choice_offered(seat, tile))
    else:
        happened.append(_choice_lapsed(seat, tile))
        _go_on(table, seat, happened)


def _peek(table: _Table, seat: int, pad: Pad, happened: list[Event]) -> None:
    hamster = table.hamsters[seat]
    # A lookout comes after a move, when there is no price to pay.
    price = rules.peek_price(hamster, table.moves_left, table.options) or 0
    table.hamsters = replaced(table.hamsters, seat, rules.peek(hamster, pad, price))
    happened.append(_pad_peeked(seat, pad, price))
    if price:
        _pass_turn(table, seat, happened)
    else:
        _go_on(table, seat, happened)


def _leave(table: _Table, seat: int, happened: list[Event]) -> None:
    hamster = table.hamsters[seat]
    assert hamster.pad is not None
    happened.append(_hamster_left(seat, hamster.pad, hamster.carried))
    table.hamsters = replaced(table.hamsters, seat, rules.board_exit(hamster))
    _after_one_is_out(table, seat, happened)


def _meet_hippo(table: _Table, finder: int, pad: Pad, happened: list[Event]) -> None:
    happened.append(_hamster_eaten(finder, pad))
    _put_out(table, finder, Status.EATEN, "hippo", happened)
    if not rules.hippo_reveal(table.hamsters, table.options):
        _after_one_is_out(table, finder, happened)
        return
    for seat, hamster in enumerate(table.hamsters):
        if hamster.carried:
            happened.append(_flowers_lost(seat, hamster.carried, "hippo"))
            emptied = rules.carrying(hamster, -hamster.carried)
            table.hamsters = replaced(table.hamsters, seat, emptied)
    _end_round(table, "hippo", happened)


def _put_out(
    table: _Table, seat: int, status: Status, cause: LossCause, happened: list[Event]
) -> None:
    hamster = table.hamsters[seat]
    if hamster.carried:
        happened.append(_flowers_lost(seat, hamster.carried, cause))
    table.hamsters = replaced(table.hamsters, seat, rules.put_out(hamster, status))


def _go_on(table: _Table, seat: int, happened: list[Event]) -> None:
    """A move and its tile are resolved: the same player goes on, if anything is left to do."""
    if rules.turn(table.hamsters[seat], table.moves_left, len(table.pond), table.options):
        table.phase = TURN
    else:
        _pass_turn(table, seat, happened)


def _after_one_is_out(table: _Table, seat: int, happened: list[Event]) -> None:
    if rules.round_end(table.hamsters):
        _end_round(table, "all_out", happened)
    else:
        _pass_turn(table, seat, happened)


def _pass_turn(table: _Table, previous: int, happened: list[Event]) -> None:
    seat = rules.next_in_round(table.hamsters, previous + 1)
    hamster = table.hamsters[seat]
    if rules.trapped(hamster, table.face_down, len(table.pond)):
        happened.append(_hamster_trapped(seat, hamster.pad))
        _put_out(table, seat, Status.TRAPPED, "trapped", happened)
        _after_one_is_out(table, seat, happened)
    else:
        table.to_move, table.phase, table.moves_left = seat, TURN, table.options.moves_per_turn
        happened.append(_turn_started(seat))


def _end_round(table: _Table, cause: EndCause, happened: list[Event]) -> None:
    options, hamsters, size = table.options, table.hamsters, len(table.pond)
    happened.append(_round_ended(table.round, cause))
    playing = tuple(range(len(hamsters)))
    if (extra_rounds := table.round - len(options.hippos_per_round)) >= 0:
        result = rules.scoring(hamsters)
        if not (playing := rules.tie_break(hamsters, extra_rounds, options)):
            table.to_move, table.phase, table.moves_left = None, Phase.OVER, 0
            happened.append(_game_ended(result))
            return
        happened.append(events.TieBreakStarted(result.winners))

    table.round += 1
    table.hamsters = rules.line_up(hamsters, playing)
    table.pond, table.next_ponds = deal(table.round, size, options, table.seed, table.next_ponds)
    table.face_down, table.flowers = all_pads(size), rules.starting_flowers(size)
    seat = rules.starting_seat(table.round, table.hamsters)
    table.to_move, table.phase, table.moves_left = seat, TURN, options.moves_per_turn
    happened.append(_round_dealt(table.round, rules.rounds(table.round, options), playing))
    happened.append(_turn_started(seat))
