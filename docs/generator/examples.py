"""Run the example of a rule, and draw what it did.

An example is a script in docs/examples/rules/<game>/, named like the rule's function. Its
docstring is the caption. It leaves `before`, `action`, `after` and `events` behind, or only `after`
if nothing comes before. It may also leave a view `shown`, to be drawn instead of `after`.
"""

import runpy
from functools import cache
from typing import Any, NamedTuple

from docs.generator.sources import ROOT, Listing, code_name
from hippo_rules import GAMES, hamsters, hopp, render

NAMES = ("Ana", "Ben", "Chloé", "Dario", "Emi", "Finn")


class Picture(NamedTuple):
    """A view, and how it is drawn."""

    view: Any
    svg: str


class Example(NamedTuple):
    """What an example showed.

    `start` is the state that it begins with. `pictures` has the keys `before`, if there is an
    action, and `after`.
    """

    caption: str
    listing: Listing
    start: Any
    action: Any
    events: tuple[Any, ...]
    pictures: dict[str, Picture]


@cache
def example(rule_id: str) -> Example:
    """Run a rule's example, whose assertions stop the build if it no longer shows the rule."""
    game = GAMES[rule_id.partition(".")[0]]
    path = f"docs/examples/rules/{game.INFO.name}/{code_name(rule_id)}.py"
    left = runpy.run_path(str(ROOT / path))
    action, events = left.get("action"), left.get("events", ())
    seat, pictures = None, {}
    if action is not None:
        seat = left["before"].to_move
        # Marks on every face-down card of the circle would say nothing.
        legal = not isinstance(action, hopp.Reveal | hopp.PlaceBird)
        pictures["before"] = _picture(game.view(left["before"], seat), legal=legal)
    if "shown" in left:
        undealt = [event for event in events if not isinstance(event, hamsters.RoundDealt)]
        pictures["after"] = _picture(left["shown"], last=undealt)
    else:
        pictures["after"] = _picture(game.view(left["after"], seat), last=events)
    code = (ROOT / path).read_text(encoding="utf-8").split('"""', 2)[2].lstrip()
    caption, start = " ".join(left["__doc__"].split()), left.get("before", left["after"])
    return Example(caption, Listing(path, code), start, action, events, pictures)


def _picture(view: Any, **marks: Any) -> Picture:
    return Picture(view, render.svg(view, NAMES[: view.players], **marks))
