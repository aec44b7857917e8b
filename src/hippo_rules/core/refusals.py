"""Why an action was refused."""

from collections.abc import Mapping
from typing import NamedTuple

import attrs

from hippo_rules.core.checks import conform
from hippo_rules.core.errors import HippoRulesError
from hippo_rules.core.shapes import Score
from hippo_rules.core.values import FrozenMap, Value

SEAT_DETAILS = frozenset({"seat", "to_move", "owner", "victim"})
"""The details that hold a seat, for which a front end shows a player's name."""


def _frozen_details(details: Mapping[str, int | str]) -> Mapping[str, int | str]:
    error = Violation._error
    return FrozenMap(
        (
            conform(key, str, "details", error),
            value if isinstance(value, str) else conform(value, Score, f"details[{key!r}]", error),
        )
        for key, value in conform(details, Mapping, "details", error).items()
    )


@attrs.frozen
class Violation(Value):
    """The reason for a refusal. It never depends on a hidden card, so anyone may see it.

    Attributes:
        code: A stable name for this kind of refusal, such as `pad-not-adjacent`.
        rule: The id of the rule that refuses.
        message: An English sentence for the player.
        details: The values in the message. Seats are integers, slots and pads are notation.
    """

    code: str
    rule: str
    message: str
    details: Mapping[str, Score | str] = attrs.field(converter=_frozen_details, factory=dict)

    def __str__(self) -> str:
        return self.message


class Refusal(NamedTuple):
    """One kind of refusal. Call it with the details to get its `Violation`.

    Attributes:
        code: The stable name.
        rule: The id of the rule that refuses.
        template: The message, with each detail's name in braces.
    """

    code: str
    rule: str
    template: str

    def __call__(self, **details: int | str) -> Violation:
        shown = {
            key: f"player {int(value) + 1}" if key in SEAT_DETAILS else value
            for key, value in details.items()
        }
        message = self.template.format_map(shown)
        return Violation(self.code, self.rule, message[0].upper() + message[1:], details)


class IllegalAction(HippoRulesError):
    """A well-formed action that the rules refuse at this moment.

    Attributes:
        violation: Why it was refused. It is safe to show to any player.
        step: From `Match.amend` and `Match.with_options`, the step of the action that was refused.
    """

    def __init__(self, violation: Violation, step: int | None = None) -> None:
        super().__init__(violation)
        self.violation = violation
        self.step = step

    def __str__(self) -> str:
        return str(self.violation) if self.step is None else f"step {self.step}: {self.violation}"

    def _in_full(self) -> str:
        return f"{self} (rule {self.violation.rule})"
