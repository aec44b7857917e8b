"""The engine's values as the models' plain data, and back. It renames, and decides nothing.

This is the only part of the spec that imports a game. Plain data is what `terms.read` returns:
bools, ints, names of enumeration members, lists for rows and dicts for records.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias, TypeVar

from hippo_rules import hopp
from hippo_rules.core.results import Outcome
from hippo_rules.spec.hopp import variables as hopp_model
from hippo_rules.spec.terms import NONE

Data: TypeAlias = dict[str, Any]

T = TypeVar("T")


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
    def action(action: hopp.Action) -> Data:
        """Return those fields of the model's action that this kind uses."""
        if isinstance(action, hopp.ReusePenalty):
            return {"kind": "reuse", "owner": action.owner, "value": action.value}
        kind = "reveal" if isinstance(action, hopp.Reveal) else "place"
        return {"kind": kind, "slot": action.slot}

    @staticmethod
    def engine_state(options: Data, state: Data) -> hopp.State:
        """Build the engine's state from the model's, for a game that is not over."""
        players = options["players"]
        return hopp.State(
            options=hopp.Options(
                deck=_cards(options["deck"]),
                circle_size=len(state["circle"]),
                penalty_cost=options["penalty_cost"],
                reuse_cap=options["reuse_cap"],
            ),
            circle=tuple(state["circle"]),
            face_down=hopp.Slots(slot for slot, up in enumerate(state["face_up"]) if not up),
            unseen=hopp.Slots(),
            pile=tuple(card for card in state["pile"] if card != hopp_model.NO_CARD),
            bird=None if state["bird"] == NONE else state["bird"],
            points=tuple(state["points"][:players]),
            penalties=tuple(map(_cards, state["penalties"][:players])),
            discarded=_cards(state["discarded"]),
            to_move=state["to_move"],
            step=0,
        )

    @staticmethod
    def engine_action(action: Data, state: hopp.State) -> hopp.Action:
        """Build the engine's action from the model's."""
        if action["kind"] == "reuse":
            return hopp.ReusePenalty(action["owner"], action["value"])
        return (hopp.Reveal if action["kind"] == "reveal" else hopp.PlaceBird)(action["slot"])


def outcome(result: Outcome | None, seats: int) -> Data:
    """Return the model's outcome, for either game."""
    scores, winners = (result.scores, result.winners) if result else ((), ())
    return {"scores": _padded(scores, seats, 0), "winners": [s in winners for s in range(seats)]}


def _or_none(index: int | None) -> int:
    return NONE if index is None else index


def _padded(items: Sequence[T], length: int, filler: T) -> list[T]:
    return [*items, *[filler] * (length - len(items))]


def _counts(cards: Sequence[int], highest: int) -> list[int]:
    return [cards.count(value) for value in range(1, highest + 1)]


def _cards(counts: Iterable[int]) -> tuple[int, ...]:
    return tuple(value for value, count in enumerate(counts, 1) for _ in range(count))
