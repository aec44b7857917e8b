"""Constructors for the engine's own results, which skip the checks of the public ones.

`changed` works like `attrs.evolve` on a state, and `events` has a constructor for each event class.
Type checkers are shown the checked ones, which take the same arguments.
"""

from typing import TYPE_CHECKING

from hippo_rules.core.unchecked import builders, changer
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
