"""Quicker stand-ins for what mypy takes these names for. Those that make values check nothing."""

from typing import TYPE_CHECKING

from hippo_rules.core.building import builders, changer, namespace
from hippo_rules.hamsters import pieces
from hippo_rules.hamsters.events import Event
from hippo_rules.hamsters.state import State

__all__ = ["Phase", "Status", "Tile", "changed", "events"]

if TYPE_CHECKING:
    from attrs import evolve as changed

    from hippo_rules.hamsters import events
    from hippo_rules.hamsters.pieces import Phase, Status, Tile
else:
    changed = changer(State)
    events = builders(
        Event, {"TurnStarted", "FlowersFound", "FlowersLost", "ChoiceOffered", "ChoiceLapsed"}
    )
    # Python 3.11 looks up an enum's member at the cost of three calls.
    Phase = namespace(pieces.Phase.__members__)
    Status = namespace(pieces.Status.__members__)
    Tile = namespace(pieces.Tile.__members__)
