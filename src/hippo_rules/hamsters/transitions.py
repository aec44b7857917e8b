"""Hamsters vs. Hippos, rule by rule. Each step takes a state, and hands on to the one that follows.

An action has up to four stages: the action itself, its tile, the turn's end and the round's end.
"""

from collections.abc import Iterable
from typing import assert_never

from hippo_rules.core.checks import conform, integer_in
from hippo_rules.core.refusals import IllegalAction
from hippo_rules.core.results import Outcome, Transition, after, done
from hippo_rules.core.values import replaced
from hippo_rules.hamsters import rules
from hippo_rules.hamsters.actions import Action, EndTurn, Leave, Move, Peek, Shift, Steal
from hippo_rules.hamsters.board import Pad, all_pads, uniform
from hippo_rules.hamsters.dealing import deal
from hippo_rules.hamsters.events import EndCause, Event, LossCause
from hippo_rules.hamsters.legality import why_not_withdraw, why_refused
from hippo_rules.hamsters.physical import named
from hippo_rules.hamsters.pieces import Hamster, Phase, Status, Tile, changed_hamster
from hippo_rules.hamsters.state import State
from hippo_rules.hamsters.unchecked import changed, events

Step = Transition[State, Event]


def apply(state: State, action: Action) -> Transition[State, Event]:
    """Play an action for the seat to move. Return the next state and what happened.

    Raises:
        IllegalAction: With the violation that `explain` gives.
        InvalidFormat: If `action` is not an action of this game.
        InvalidSetup: If `state` is not a state of this game.
    """
    if violation := why_refused(state, action):
        raise IllegalAction(violation)
    seat = state.to_move
    assert seat is not None
    if isinstance(action, Move):
        pad, tile = action.pad, action.tile
        return _move(named(state, pad, tile) if tile else state, seat, pad)
    if isinstance(action, Peek):
        pad, tile = action.pad, action.tile
        return _peek(named(state, pad, tile) if tile else state, seat, pad)
    if isinstance(action, EndTurn):
        return _pass_turn(state, seat)
    if isinstance(action, Leave):
        return _board_exit(state, seat)
    if isinstance(action, Steal):
        return _steal(state, seat, action.victim)
    if isinstance(action, Shift):
        return _shift(state, seat, action.source, action.target)
    assert_never(action)


def withdraw(state: State, seat: int) -> Transition[State, Event]:
    """Take a seat out of the game for good, on anyone's turn. It is one step, like an action.

    Raises:
        IllegalAction: With the code `already-withdrawn` or `game-over`.
        InvalidSetup: If there is no such seat, or `state` is not a state of this game.
    """
    seat = integer_in(seat, range(conform(state, State, "state").players), "seat")
    if violation := why_not_withdraw(state, seat):
        raise IllegalAction(violation)
    return after((events.Withdrew(seat),), _withdrawal(state, seat))


def outcome(state: State) -> Outcome | None:
    """Give the scores and winners, or `None` while the game goes on."""
    if conform(state, State, "state").to_move is not None:
        return None
    return rules.scoring(state.hamsters, state.withdrawn)


# The action itself.


def _move(state: State, seat: int, pad: Pad) -> Step:
    """The hamster enters the pond or moves on. It uses up a move, unless a spring forced it."""
    hamster = state.hamsters[seat]
    moves_left = rules.moves_left_after(state.phase, state.moves_left)
    forced = moves_left == state.moves_left
    moved = events.HamsterMoved(seat, hamster.pad, pad, forced, moves_left)
    hamsters = replaced(state.hamsters, seat, changed_hamster(hamster, pad=pad, status=Status.POND))
    state = changed(state, hamsters=hamsters, moves_left=moves_left)
    return after((moved,), _harvest(state, seat, pad))


def _harvest(state: State, seat: int, pad: Pad) -> Step:
    """The hamster takes the flowers that lie on its pad, and flips the pad."""
    picked, flowers, face_down = rules.harvest(state.flowers, state.face_down, pad)
    tile = state.pond[pad.row][pad.column]
    assert tile is not None
    flipped = events.PadFlipped(seat, pad, tile)
    if not picked:
        return after((flipped,), _tile_action(changed(state, face_down=face_down), seat, pad, tile))
    hamsters = replaced(state.hamsters, seat, rules.carrying(state.hamsters[seat], picked))
    state = changed(state, hamsters=hamsters, flowers=flowers, face_down=face_down)
    harvested = events.FlowersHarvested(seat, pad, picked)
    return after((harvested, flipped), _tile_action(state, seat, pad, tile))


def _peek(state: State, seat: int, pad: Pad) -> Step:
    """The player looks under a pad. That costs flowers and the turn, unless a lookout gave it."""
    hamster = state.hamsters[seat]
    price = rules.peek_price(hamster, state.moves_left, state.options) or 0
    state = _with(state, seat, rules.peek(hamster, pad, price))
    rest = _pass_turn(state, seat) if price else _turn(state, seat)
    return after((events.PadPeeked(seat, pad, price),), rest)


def _board_exit(state: State, seat: int) -> Step:
    """The hamster goes ashore. It is out of the round, and banks what it carries."""
    hamster = state.hamsters[seat]
    assert hamster.pad is not None
    left = events.HamsterLeft(seat, hamster.pad, hamster.carried)
    return after((left,), _pass_turn(_with(state, seat, rules.board_exit(hamster)), seat))


def _steal(state: State, seat: int, victim: int) -> Step:
    """The hamster takes one carried flower from another."""
    state = changed(state, hamsters=rules.steal(state.hamsters, seat, victim))
    return after((events.FlowerStolen(seat, victim),), _turn(state, seat))


def _shift(state: State, seat: int, source: Pad, target: Pad) -> Step:
    """One flower goes from a face-down pad to a face-down neighbour."""
    state = changed(state, flowers=rules.shift(state.flowers, source, target))
    return after((events.FlowerShifted(seat, source, target),), _turn(state, seat))


def _withdrawal(state: State, seat: int) -> Step:
    """A player goes for good, and their hamster loses what it carries. The last seat left wins."""
    lost = tuple(_losses(state, [seat], "withdrawal"))
    state = _with(state, seat, rules.withdrawal(state.hamsters[seat]))
    state = changed(state, withdrawn=tuple(sorted((*state.withdrawn, seat))))
    if rules.one_seat_left(state.players, state.withdrawn):
        return after(lost, _scoring(state))
    return after(lost, _pass_turn(state, seat) if seat == state.to_move else _go_on(state))


def _go_on(state: State) -> Step:
    """After another's withdrawal the turn goes on, but a steal with no victim left lapses."""
    seat = state.to_move
    assert seat is not None
    if state.phase is Phase.STEAL and not rules.victims(state.hamsters, seat):
        return after((events.ChoiceLapsed(seat, Tile.STEAL),), _turn(state, seat))
    return done(_waiting_for(state, seat, state.phase, state.moves_left), ())


# The tile.


def _tile_action(state: State, seat: int, pad: Pad, tile: Tile) -> Step:
    """The tile acts at once: it gives or takes flowers, asks for a choice, or is a hippo."""
    if tile in rules.FLOWER_TILES:
        return _flower_tile(state, seat, tile)
    if tile in rules.CHOICES:
        return _choice_tile(state, seat, tile)
    return _hippo_reveal(state, seat, pad) if tile is Tile.HIPPO else _turn(state, seat)


def _flower_tile(state: State, seat: int, tile: Tile) -> Step:
    """A lotus gives its flowers, and a splash takes one if the hamster carries any."""
    hamster = state.hamsters[seat]
    if not (gain := rules.flowers_gained(tile, hamster.carried)):
        return _turn(state, seat)
    rest = _turn(_with(state, seat, rules.carrying(hamster, gain)), seat)
    if gain < 0:
        return after((events.FlowersLost(seat, -gain, "splash"),), rest)
    return after((events.FlowersFound(seat, gain),), rest)


def _choice_tile(state: State, seat: int, tile: Tile) -> Step:
    """The tile's choice is the player's next action. With no possible target, it does nothing."""
    choice = rules.CHOICES[tile]
    if not rules.has_target(choice, state.hamsters, seat, state.flowers, state.face_down):
        return after((events.ChoiceLapsed(seat, tile),), _turn(state, seat))
    state = _waiting_for(state, seat, choice, state.moves_left)
    return done(state, (events.ChoiceOffered(seat, tile),))


def _hippo_reveal(state: State, finder: int, pad: Pad) -> Step:
    """A hippo eats its finder. The one that ends the round takes all that the others carry too."""
    eaten = (events.HamsterEaten(finder, pad), *_losses(state, [finder], "hippo"))
    state = _with(state, finder, rules.put_out(state.hamsters[finder], Status.EATEN))
    if not rules.hippos_end_round(state.hamsters, state.options):
        return after(eaten, _pass_turn(state, finder))
    lost = _losses(state, range(state.players), "hippo")
    emptied = tuple([changed_hamster(hamster, carried=0) for hamster in state.hamsters])
    return after((*eaten, *lost), _round_end(changed(state, hamsters=emptied), "hippo"))


# The turn's end.


def _turn(state: State, seat: int) -> Step:
    """Once a move and its tile are resolved, the turn goes on if the player can move or leave."""
    if rules.turn_goes_on(state.hamsters[seat], state.moves_left, len(state.pond), state.options):
        return done(_waiting_for(state, seat, Phase.TURN, state.moves_left), ())
    return _pass_turn(state, seat)


def _pass_turn(state: State, previous: int) -> Step:
    """The turn goes to the next seat that is in the round. With none left, the round ends."""
    if rules.all_are_out(state.hamsters):
        return _round_end(state, "all_out")
    seat = rules.next_in_round(state.hamsters, previous + 1)
    if rules.is_trapped(state.hamsters[seat], state.face_down, len(state.pond)):
        return _trapped(state, seat)
    return _start_turn(state, seat)


def _trapped(state: State, seat: int) -> Step:
    """A hamster with no way on as its turn begins is out, and loses what it carries."""
    hamster = state.hamsters[seat]
    stuck = (events.HamsterTrapped(seat, hamster.pad), *_losses(state, [seat], "trapped"))
    state = _with(state, seat, rules.put_out(hamster, Status.TRAPPED))
    return after(stuck, _pass_turn(state, seat))


def _start_turn(state: State, seat: int) -> Step:
    """A seat's turn begins, with all of its moves."""
    state = _waiting_for(state, seat, Phase.TURN, state.options.moves_per_turn)
    return done(state, (events.TurnStarted(seat),))


# The round's end.


def _round_end(state: State, cause: EndCause) -> Step:
    """The round is over. All who stay play the next, and after the last a tie may add one."""
    ended = events.RoundEnded(state.round, cause)
    if rules.rounds_left(state.round, state.options):
        return after((ended,), _rounds(state, rules.staying(state.players, state.withdrawn)))
    return after((ended,), _tie_break(state))


def _tie_break(state: State) -> Step:
    """A tie for first place adds a round, as far as the options allow. Otherwise the game ends."""
    played = rules.extra_rounds(state.round, state.options)
    playing = rules.tie_break_seats(state.hamsters, played, state.options, state.withdrawn)
    if not playing:
        return _scoring(state)
    leaders = rules.scoring(state.hamsters, state.withdrawn).winners
    return after((events.TieBreakStarted(leaders),), _rounds(state, playing))


def _scoring(state: State) -> Step:
    """The game is over, and the most banked flowers win."""
    over = _waiting_for(state, None, Phase.OVER, 0)
    return done(over, (events.GameEnded(rules.scoring(state.hamsters, state.withdrawn)),))


def _rounds(state: State, playing: tuple[int, ...]) -> Step:
    """The next round has its own number of hippos, and starts one seat further round the table."""
    number = state.round + 1
    dealt = events.RoundDealt(number, rules.hippos_in_round(number, state.options), playing)
    return after((dealt,), _setup(changed(state, round=number), playing))


def _setup(state: State, playing: tuple[int, ...]) -> Step:
    """A pond is dealt face down, with flowers in its centre and the hamsters on its shore."""
    size = len(state.pond)
    pond, next_ponds = (
        (uniform(size, None), ())
        if state.physical
        else deal(state.round, size, state.options, state.seed, state.next_ponds)
    )
    hamsters = rules.line_up(state.hamsters, playing)
    state = changed(
        state,
        pond=pond,
        next_ponds=next_ponds,
        face_down=all_pads(size),
        flowers=rules.starting_flowers(size),
        hamsters=hamsters,
    )
    return _start_turn(state, rules.starting_seat(state.round, hamsters, state.options.first_seat))


def _waiting_for(state: State, seat: int | None, phase: Phase, moves_left: int) -> State:
    """Close an action: count it, and say who must do what next."""
    return changed(state, to_move=seat, phase=phase, moves_left=moves_left, step=state.step + 1)


def _with(state: State, seat: int, hamster: Hamster) -> State:
    return changed(state, hamsters=replaced(state.hamsters, seat, hamster))


def _losses(state: State, seats: Iterable[int], cause: LossCause) -> list[Event]:
    """Tell that these seats lose all that they carry."""
    carrying = [seat for seat in seats if state.hamsters[seat].carried]
    return [events.FlowersLost(seat, state.hamsters[seat].carried, cause) for seat in carrying]
