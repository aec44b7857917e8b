"""Every transition of Hamsters vs. Hippos: the rules in the order in which they apply."""

from functools import lru_cache

from hippo_rules.core.checks import conform
from hippo_rules.core.errors import IllegalAction
from hippo_rules.core.results import Outcome, Transition
from hippo_rules.core.values import builder, replaced
from hippo_rules.hamsters import events, rules
from hippo_rules.hamsters.actions import Action, EndTurn, Leave, Move, Peek, Steal
from hippo_rules.hamsters.board import Pad
from hippo_rules.hamsters.dealing import deal_round
from hippo_rules.hamsters.events import EndCause, Event, LossCause
from hippo_rules.hamsters.legality import explain
from hippo_rules.hamsters.pieces import Phase, Status, Tile, build_hamster
from hippo_rules.hamsters.state import State, build_state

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
_round_ended = builder(events.RoundEnded)
_round_dealt = builder(events.RoundDealt)


def apply(state: State, action: Action) -> Transition[State, Event]:
    """Play an action for the seat to move. Return the next state and what happened.

    Raises:
        IllegalAction: With the violation that `explain` gives.
    """
    if violation := explain(state, action):
        raise IllegalAction(violation)
    table = _Table(state)
    if isinstance(action, Move):
        after = table.move(action.pad)
    elif isinstance(action, EndTurn):
        after = table.pass_turn()
    elif isinstance(action, Leave):
        after = table.leave()
    elif isinstance(action, Peek):
        after = table.peek(action.pad)
    elif isinstance(action, Steal):
        after = table.steal(action.victim)
    else:
        after = table.shift(action.source, action.target)
    return Transition(after, tuple(table.happened))


def outcome(state: State) -> Outcome | None:
    """Give the scores and winners, or `None` while the game goes on."""
    if conform(state, State, "state").to_move is not None:
        return None
    return rules.scoring(state.hamsters)


class _Table:
    """Scratch space for one action, so that the next state is built once.

    Each step notes its events, and returns the state in which the game next waits for a player.
    """

    __slots__ = ("before", "face_down", "flowers", "hamsters", "happened", "moves_left", "seat")

    def __init__(self, state: State) -> None:
        assert state.to_move is not None
        self.before = state
        self.seat = state.to_move
        self.moves_left = state.moves_left
        self.face_down = state.face_down
        self.flowers = state.flowers
        self.hamsters = state.hamsters
        self.happened: list[Event] = []

    def move(self, pad: Pad) -> State:
        before, seat, happened = self.before, self.seat, self.happened
        hamster = self.hamsters[seat]
        self.moves_left = rules.forced_move(before.phase, self.moves_left)
        forced = self.moves_left == before.moves_left
        happened.append(_hamster_moved(seat, hamster.pad, pad, forced, self.moves_left))

        picked, self.flowers, self.face_down = rules.harvest(self.flowers, self.face_down, pad)
        if picked:
            happened.append(_flowers_harvested(seat, pad, picked))
        tile = before.pond[pad.row][pad.column]
        happened.append(_pad_flipped(seat, pad, tile))

        carried = hamster.carried + picked
        change = rules.tile_action(tile, carried)
        if change > 0:
            happened.append(_flowers_found(seat, change))
        elif change:
            happened.append(_flowers_lost(seat, -change, "splash"))
        hamster = build_hamster(pad, Status.POND, carried + change, hamster.banked, hamster.peeked)
        self.hamsters = replaced(self.hamsters, seat, hamster)

        if tile is Tile.HIPPO:
            return self.meet_hippo(pad)
        if choice := rules.CHOICES.get(tile):
            if rules.has_target(choice, self.hamsters, seat, self.flowers, self.face_down):
                happened.append(_choice_offered(seat, tile))
                return self.wait(choice, seat, self.moves_left)
            happened.append(_choice_lapsed(seat, tile))
        return self.go_on()

    def peek(self, pad: Pad) -> State:
        seat, hamster = self.seat, self.hamsters[self.seat]
        # A lookout comes after a move, when there is no price to pay.
        price = rules.peek_price(hamster, self.moves_left, self.before.options) or 0
        self.hamsters = replaced(self.hamsters, seat, rules.peek(hamster, pad, price))
        self.happened.append(_pad_peeked(seat, pad, price))
        return self.pass_turn() if price else self.go_on()

    def steal(self, victim: int) -> State:
        self.hamsters = rules.steal(self.hamsters, self.seat, victim)
        self.happened.append(_flower_stolen(self.seat, victim))
        return self.go_on()

    def shift(self, source: Pad, target: Pad) -> State:
        self.flowers = rules.shift(self.flowers, source, target)
        self.happened.append(_flower_shifted(self.seat, source, target))
        return self.go_on()

    def leave(self) -> State:
        seat, hamster = self.seat, self.hamsters[self.seat]
        assert hamster.pad is not None
        self.happened.append(_hamster_left(seat, hamster.pad, hamster.carried))
        self.hamsters = replaced(self.hamsters, seat, rules.board_exit(hamster))
        return self.after_one_is_out()

    def meet_hippo(self, pad: Pad) -> State:
        self.happened.append(_hamster_eaten(self.seat, pad))
        self.put_out(self.seat, Status.EATEN, "hippo")
        if not rules.hippo_reveal(self.hamsters, self.before.options):
            return self.after_one_is_out()
        for seat, hamster in enumerate(self.hamsters):
            if hamster.carried:
                self.happened.append(_flowers_lost(seat, hamster.carried, "hippo"))
                emptied = rules.carrying(hamster, -hamster.carried)
                self.hamsters = replaced(self.hamsters, seat, emptied)
        return self.end_round("hippo")

    def put_out(self, seat: int, status: Status, cause: LossCause) -> None:
        hamster = self.hamsters[seat]
        if hamster.carried:
            self.happened.append(_flowers_lost(seat, hamster.carried, cause))
        self.hamsters = replaced(self.hamsters, seat, rules.put_out(hamster, status))

    def go_on(self) -> State:
        """A move and its tile are resolved: the same player goes on, if anything is left to do."""
        before, seat = self.before, self.seat
        if rules.turn(self.hamsters[seat], self.moves_left, len(before.pond), before.options):
            return self.wait(Phase.TURN, seat, self.moves_left)
        return self.pass_turn()

    def after_one_is_out(self) -> State:
        return self.end_round("all_out") if rules.round_end(self.hamsters) else self.pass_turn()

    def pass_turn(self) -> State:
        before = self.before
        self.seat = seat = rules.next_in_round(self.hamsters, self.seat + 1)
        hamster = self.hamsters[seat]
        if rules.trapped(hamster, self.face_down, len(before.pond)):
            self.happened.append(events.HamsterTrapped(seat, hamster.pad))
            self.put_out(seat, Status.TRAPPED, "trapped")
            return self.after_one_is_out()
        self.happened.append(_turn_started(seat))
        return self.wait(Phase.TURN, seat, before.options.moves_per_turn)

    def end_round(self, cause: EndCause) -> State:
        before, options = self.before, self.before.options
        self.happened.append(_round_ended(before.round, cause))
        playing = tuple(range(len(self.hamsters)))
        if (extra_rounds := before.round - len(options.hippos_per_round)) >= 0:
            result = rules.scoring(self.hamsters)
            if not (playing := rules.tie_break(self.hamsters, extra_rounds, options)):
                self.happened.append(events.GameEnded(result))
                return self.wait(Phase.OVER, None, 0)
            self.happened.append(events.TieBreakStarted(result.winners))
        number, hamsters = before.round + 1, rules.line_up(self.hamsters, playing)
        after = deal_round(
            options, number, hamsters, before.step + 1, before.seed, before.next_ponds
        )
        assert after.to_move is not None
        self.happened.append(_round_dealt(number, rules.rounds(number, options), playing))
        self.happened.append(_turn_started(after.to_move))
        return after

    def wait(self, phase: Phase, seat: int | None, moves_left: int) -> State:
        before = self.before
        return build_state(
            before.options,
            before.round,
            before.pond,
            self.face_down,
            self.flowers,
            self.hamsters,
            phase,
            seat,
            moves_left,
            before.step + 1,
            before.seed,
            before.next_ponds,
        )
