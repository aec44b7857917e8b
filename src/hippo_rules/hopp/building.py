"""Quicker stand-ins for what mypy takes these names for. Those that make values check nothing."""

from typing import TYPE_CHECKING

from hippo_rules.core.building import builders, changer
from hippo_rules.hopp.events import Event
from hippo_rules.hopp.state import State

__all__ = ["changed", "events"]

if TYPE_CHECKING:
    from attrs import evolve as changed

    from hippo_rules.hopp import events
else:
    changed = changer(State)
    events = builders(
        Event, {"TurnStarted", "CardRevealed", "PenaltyReused", "BirdHopped", "GapRefilled"}
    )
