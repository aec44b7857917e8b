"""The engine's values as the models' plain data, and back. It renames, and decides nothing.

Plain data is what `terms.read` returns: bools, ints, names of enumeration members, lists for rows
and dicts for records.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain
from math import isqrt
from typing import Any, TypeAlias, TypeVar, cast

import attrs

from hippo_rules import hamsters, hopp
from hippo_rules.core.results import Outcome
from hippo_rules.hamsters.state import Ponds
from hippo_rules.spec.hamsters import variables as hamsters_model
from hippo_rules.spec.hopp import variables as hopp_model
from hippo_rules.spec.terms import NONE

Data: TypeAlias = dict[str, Any]

T = TypeVar("T")

_DECK_TILES = [hamsters.Tile(str(tile)) for tile in hamsters_model.DECK_TILES]
_EMPTY_SEAT = hamsters.Hamster(status=hamsters.Status.SITTING_OUT)


class HoppBridge:
    """Translates Hippo Hopp."""

    game = hopp

    @staticmethod
    def size(state: hopp.State) -> hopp_model.Size:
        """Return the size of the model that holds this state."""
        deck, circle = state.options.deck, state.options.circle_size
        return hopp_model.Size(circle, len(deck) - circle, max(deck))

    @staticmethod
    def options(state: hopp.State) -> Data:
        """Return the model's options."""
        options = state.options
        return {
            "players": state.players,
            "deck": _counts(options.deck, max(options.deck)),
            "penalty_cost": options.penalty_cost,
            "reuse_cap": options.reuse_cap,
            "first_seat": options.first_seat,
        }

    @classmethod
    def state(cls, state: hopp.State) -> Data:
        """Return the model's state. It has no `step`, and does not track who has seen a card."""
        size, seats = cls.size(state), len(hopp_model.SEATS)
        return {
            "phase": state.phase.value,
            "to_move": _or_none(state.to_move),
            "bird": _or_none(state.bird),
            "circle": [card or hopp_model.NO_CARD for card in state.circle],
            "face_up": list(state.face_up),
            "pile": _padded(state.pile, size.pile + 1, hopp_model.NO_CARD),
            "points": _padded(state.points, seats, 0),
            "penalties": [_counts(h, size.highest) for h in _padded(state.penalties, seats, ())],
            "discarded": _counts(state.discarded, size.highest),
        }

    @staticmethod
    def action(action: hopp.Action, size: hopp_model.Size) -> Data:
        """Return those fields of the model's action that this kind uses."""
        if isinstance(action, hopp.ReusePenalty):
            return {"kind": "reuse", "owner": action.owner, "value": action.value}
        kind = "reveal" if isinstance(action, hopp.Reveal) else "place"
        return {"kind": kind, "slot": action.slot}

    @staticmethod
    def engine_state(options: Data, state: Data) -> hopp.State:
        """Build the engine's state from the model's."""
        players, table = options["players"], zip(state["circle"], state["face_up"], strict=True)
        return hopp.State(
            options=hopp.Options(
                deck=_cards(options["deck"]),
                circle_size=len(state["circle"]),
                penalty_cost=options["penalty_cost"],
                reuse_cap=options["reuse_cap"],
                first_seat=options["first_seat"],
            ),
            circle=tuple(card or None for card in state["circle"]),
            face_down=hopp.Slots(slot for slot, (card, up) in enumerate(table) if card and not up),
            unseen=hopp.Slots(),
            pile=tuple(card for card in state["pile"] if card != hopp_model.NO_CARD),
            bird=_or_absent(state["bird"]),
            points=tuple(state["points"][:players]),
            penalties=tuple(map(_cards, state["penalties"][:players])),
            discarded=_cards(state["discarded"]),
            to_move=_or_absent(state["to_move"]),
            step=0,
        )

    @staticmethod
    def dealt_again(state: hopp.State) -> hopp.State:
        """Start a new game with the cards of a first state."""
        cards = [card for card in (*state.circle, *state.pile) if card]
        return hopp.new_game(state.players, options=state.options, cards=cards)

    @staticmethod
    def heading_for(state: hopp.State, after: hopp.State) -> hopp.State:
        """Return the state as it is, since chance has no part in a step."""
        return state

    @staticmethod
    def engine_action(action: Data, size: hopp_model.Size) -> hopp.Action:
        """Build the engine's action from the model's."""
        if action["kind"] == "reuse":
            return hopp.ReusePenalty(action["owner"], action["value"])
        return (hopp.Reveal if action["kind"] == "reveal" else hopp.PlaceBird)(action["slot"])


class HamstersBridge:
    """Translates Hamsters vs. Hippos."""

    game = hamsters

    @staticmethod
    def size(state: hamsters.State) -> hamsters_model.Size:
        """Return the size of the model that holds this state."""
        return hamsters_model.Size(state.pond_size)

    @staticmethod
    def options(state: hamsters.State) -> Data:
        """Return the model's options."""
        options = state.options
        return {
            "players": state.players,
            "deck": [options.deck.get(tile, 0) for tile in _DECK_TILES],
            "rounds": len(options.hippos_per_round),
            "hippos": _padded(options.hippos_per_round, len(hamsters_model.SCHEDULE), 0),
            "hippos_to_end_round": options.hippos_to_end_round,
            "peek_cost": options.peek_cost or hamsters_model.UNSET,
            "moves_per_turn": options.moves_per_turn,
            "leaving_is_a_move": options.leaving_is_a_move,
            "tie_break": options.tie_break,
            "tie_break_limit": options.tie_break_limit or hamsters_model.UNSET,
            "first_seat": options.first_seat,
        }

    @staticmethod
    def state(state: hamsters.State) -> Data:
        """Return the model's state. It has no `step`, and no seed: any possible deal may follow."""
        side = state.pond_size
        seats = _padded(state.hamsters, len(hamsters_model.SEATS), _EMPTY_SEAT)
        peeked = [{_pad_number(pad, side) for pad in hamster.peeked} for hamster in seats]
        return {
            "phase": state.phase.value,
            "to_move": _or_none(state.to_move),
            "round": state.round,
            "moves_left": state.moves_left,
            "tiles": [str(tile) for tile in chain(*state.pond)],
            "face_up": list(chain(*state.face_up)),
            "flowers": list(chain(*state.flowers)),
            "status": [hamster.status.value for hamster in seats],
            "pad": [_pad_number(hamster.pad, side) for hamster in seats],
            "carried": [hamster.carried for hamster in seats],
            "banked": [hamster.banked for hamster in seats],
            "peeked": [[pad in pads for pad in range(side**2)] for pads in peeked],
        }

    @staticmethod
    def action(action: hamsters.Action, size: hamsters_model.Size) -> Data:
        """Return those fields of the model's action that this kind uses."""
        side = size.side
        match action:
            case hamsters.Move(pad):
                return {"kind": "move", "pad": _pad_number(pad, side)}
            case hamsters.Peek(pad):
                return {"kind": "peek", "pad": _pad_number(pad, side)}
            case hamsters.Steal(victim):
                return {"kind": "steal", "victim": victim}
            case hamsters.Shift(source, target):
                start, end = _pad_number(source, side), _pad_number(target, side)
                return {"kind": "shift", "source": start, "pad": end}
            case hamsters.Leave():
                return {"kind": "leave"}
            case hamsters.EndTurn():
                return {"kind": "end"}

    @staticmethod
    def engine_state(options: Data, state: Data) -> hamsters.State:
        """Build the engine's state from the model's."""
        side = isqrt(len(state["tiles"]))

        def hamster(seat: int) -> hamsters.Hamster:
            pad = state["pad"][seat]
            return hamsters.Hamster(
                pad=None if pad == NONE else _pad(pad, side),
                status=state["status"][seat],
                carried=state["carried"][seat],
                banked=state["banked"][seat],
                peeked=_pads(state["peeked"][seat], side),
            )

        return hamsters.State(
            options=hamsters.Options(
                deck=dict(zip(_DECK_TILES, options["deck"], strict=True)),
                pond_size=side,
                hippos_per_round=tuple(options["hippos"][: options["rounds"]]),
                hippos_to_end_round=options["hippos_to_end_round"],
                peek_cost=options["peek_cost"] or None,
                moves_per_turn=options["moves_per_turn"],
                leaving_is_a_move=options["leaving_is_a_move"],
                tie_break=options["tie_break"],
                tie_break_limit=options["tie_break_limit"] or None,
                first_seat=options["first_seat"],
            ),
            round=state["round"],
            pond=_rows(state["tiles"], side),
            face_down=hamsters.Pads(_pads([not up for up in state["face_up"]], side)),
            flowers=_rows(state["flowers"], side),
            hamsters=tuple(map(hamster, range(options["players"]))),
            phase=state["phase"],
            to_move=_or_absent(state["to_move"]),
            moves_left=state["moves_left"],
            step=0,
            seed=0,
        )

    @staticmethod
    def dealt_again(state: hamsters.State) -> hamsters.State:
        """Start a new game with the pond of a first state."""
        ponds = _arranged(state)
        return hamsters.new_game(state.players, seed=state.seed, options=state.options, ponds=ponds)

    @staticmethod
    def heading_for(state: hamsters.State, after: hamsters.State) -> hamsters.State:
        """Arrange the deal, if the step from one state to the other has one."""
        return attrs.evolve(state, next_ponds=_arranged(after) if after.round > state.round else ())

    @staticmethod
    def engine_action(action: Data, size: hamsters_model.Size) -> hamsters.Action:
        """Build the engine's action from the model's."""
        side = size.side
        match action["kind"]:
            case "move":
                return hamsters.Move(_pad(action["pad"], side))
            case "peek":
                return hamsters.Peek(_pad(action["pad"], side))
            case "steal":
                return hamsters.Steal(action["victim"])
            case "shift":
                return hamsters.Shift(_pad(action["source"], side), _pad(action["pad"], side))
            case "leave":
                return hamsters.Leave()
            case _:
                return hamsters.EndTurn()


def outcome(result: Outcome | None, seats: int) -> Data:
    """Return the model's outcome, for either game."""
    scores, winners = (result.scores, result.winners) if result else ((), ())
    return {"scores": _padded(scores, seats, 0), "winners": [s in winners for s in range(seats)]}


def _arranged(dealt: hamsters.State) -> Ponds:
    return cast(Ponds, (dealt.pond,))


def _or_none(index: int | None) -> int:
    return NONE if index is None else index


def _or_absent(index: int) -> int | None:
    return None if index == NONE else index


def _padded(items: Sequence[T], length: int, filler: T) -> list[T]:
    return [*items, *[filler] * (length - len(items))]


def _counts(cards: Sequence[int], highest: int) -> list[int]:
    return [cards.count(value) for value in range(1, highest + 1)]


def _cards(counts: Iterable[int]) -> tuple[int, ...]:
    return tuple(value for value, count in enumerate(counts, 1) for _ in range(count))


def _pad_number(pad: hamsters.Pad | None, side: int) -> int:
    return NONE if pad is None else pad.row * side + pad.column


def _pad(number: int, side: int) -> hamsters.Pad:
    return hamsters.Pad(*divmod(number, side))


def _pads(chosen: Iterable[bool], side: int) -> tuple[hamsters.Pad, ...]:
    return tuple(_pad(number, side) for number, is_chosen in enumerate(chosen) if is_chosen)


def _rows(cells: Sequence[T], side: int) -> tuple[tuple[T, ...], ...]:
    return tuple(tuple(cells[first : first + side]) for first in range(0, len(cells), side))
