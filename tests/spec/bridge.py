"""The models' plain data as the engine's values, and back. It owes nothing to the proof's mapping.

Plain data is what `terms.read` returns: bools, ints, names of enumeration members, lists for rows
and dicts for records. To the models a withdrawal is one more kind of action.
"""

from collections.abc import Iterable, Sequence
from math import isqrt
from typing import Any, TypeAlias, TypeVar

import attrs

from hippo_rules import hamsters, hopp
from hippo_rules.core.game import Withdrawal
from hippo_rules.spec.hamsters import variables as hamsters_model
from hippo_rules.spec.hopp import variables as hopp_model
from hippo_rules.spec.terms import NONE

Data: TypeAlias = dict[str, Any]

T = TypeVar("T")

_DECK_TILES = [hamsters.Tile(str(tile)) for tile in hamsters_model.DECK_TILES]

_ACTIONS: dict[str, tuple[type, list[str]]] = {
    "place": (hopp.PlaceBird, ["slot"]),
    "reveal": (hopp.Reveal, ["slot"]),
    "reuse": (hopp.ReusePenalty, ["owner", "value"]),
    "move": (hamsters.Move, ["pad"]),
    "peek": (hamsters.Peek, ["pad"]),
    "leave": (hamsters.Leave, []),
    "end": (hamsters.EndTurn, []),
    "steal": (hamsters.Steal, ["victim"]),
    "shift": (hamsters.Shift, ["source", "pad"]),
    "withdraw": (Withdrawal, ["seat"]),
}
"""By the models' kind: the engine's class, and what the models call its first fields."""
_PADS = {"pad", "source"}


class _Bridge:
    @staticmethod
    def action(action: Any, size: Any) -> Data:
        """Return those fields of the model's action that this kind uses."""
        [kind] = [kind for kind, (made_as, _) in _ACTIONS.items() if type(action) is made_as]
        fields = zip(_ACTIONS[kind][1], attrs.astuple(action, recurse=False), strict=False)
        numbers = {name: _pad_number(x, size.side) if name in _PADS else x for name, x in fields}
        return {"kind": kind, **numbers}

    @staticmethod
    def engine_action(action: Data, size: Any) -> Any:
        """Build the engine's action from the model's."""
        made_as, names = _ACTIONS[action["kind"]]
        return made_as(*(_pad(action[n], size.side) if n in _PADS else action[n] for n in names))


class HoppBridge(_Bridge):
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
            "deck": [options.deck.count(value) for value in range(1, max(options.deck) + 1)],
            "penalty_cost": options.penalty_cost,
            "reuse_cap": options.reuse_cap,
            "first_seat": options.first_seat,
        }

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
            unseen=hopp.Slots(slot for slot, unseen in enumerate(state["unseen"]) if unseen),
            pile=tuple(card for card in state["pile"] if card != hopp_model.NO_CARD),
            bird=_or_absent(state["bird"]),
            points=tuple(state["points"][:players]),
            penalties=tuple(map(_cards, state["penalties"][:players])),
            discarded=_cards(state["discarded"]),
            to_move=_or_absent(state["to_move"]),
            step=0,
            withdrawn=_chosen(state["withdrawn"]),
        )


class HamstersBridge(_Bridge):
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
        unused = len(hamsters_model.SCHEDULE) - len(options.hippos_per_round)
        return {
            "players": state.players,
            "deck": [options.deck.get(tile, 0) for tile in _DECK_TILES],
            "rounds": len(options.hippos_per_round),
            "hippos": [*options.hippos_per_round, *[0] * unused],
            "hippos_to_end_round": options.hippos_to_end_round,
            "peek_cost": options.peek_cost or hamsters_model.UNSET,
            "moves_per_turn": options.moves_per_turn,
            "leaving_is_a_move": options.leaving_is_a_move,
            "tie_break": options.tie_break,
            "tie_break_limit": options.tie_break_limit or hamsters_model.UNSET,
            "first_seat": options.first_seat,
        }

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
            withdrawn=_chosen(state["withdrawn"]),
        )


def _or_absent(index: int) -> int | None:
    return None if index == NONE else index


def _cards(counts: Iterable[int]) -> tuple[int, ...]:
    return tuple(value for value, count in enumerate(counts, 1) for _ in range(count))


def _pad_number(pad: hamsters.Pad, side: int) -> int:
    return pad.row * side + pad.column


def _pad(number: int, side: int) -> hamsters.Pad:
    return hamsters.Pad(*divmod(number, side))


def _chosen(flags: Iterable[bool]) -> tuple[int, ...]:
    return tuple(number for number, is_chosen in enumerate(flags) if is_chosen)


def _pads(flags: Iterable[bool], side: int) -> tuple[hamsters.Pad, ...]:
    return tuple(_pad(number, side) for number in _chosen(flags))


def _rows(cells: Sequence[T], side: int) -> tuple[tuple[T, ...], ...]:
    return tuple(tuple(cells[first : first + side]) for first in range(0, len(cells), side))
