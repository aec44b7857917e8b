"""Run the example of a rule, and draw what it did.

An example is a script in docs/examples/rules/<game>/, named like the rule's function. Its
docstring is the English caption. It leaves `before`, `action`, `after` and `events` behind, or only
`after` if nothing comes before. For a withdrawal it leaves the seat `leaver` in place of `action`.
It may also leave a view `shown`, to be drawn instead of `after`.
"""

import runpy
from functools import cache
from typing import Any, NamedTuple

from docs.generator.sources import ROOT, Listing, code_name
from hippo_rules import GAMES, hamsters, hopp, render

NAMES = ("Ana", "Ben", "Chloé", "Dario", "Emi", "Finn")


class Example(NamedTuple):
    """What an example showed.

    `start` is the state that it begins with. `scenes` holds a view and its marks under `before`,
    if anything comes before, and under `after`.
    """

    caption: str
    listing: Listing
    start: Any
    action: Any
    leaver: int | None
    events: tuple[Any, ...]
    scenes: dict[str, tuple[Any, dict[str, Any]]]


@cache
def example(rule_id: str) -> Example:
    """Run a rule's example, whose assertions stop the build if it no longer shows the rule."""
    game = GAMES[rule_id.partition(".")[0]]
    path = f"docs/examples/rules/{game.INFO.name}/{code_name(rule_id)}.py"
    left = runpy.run_path(str(ROOT / path))
    action, events = left.get("action"), left.get("events", ())
    seat, scenes = None, {}
    if "before" in left:
        seat = left["before"].to_move
        # Marks on every face-down card of the circle would say nothing.
        legal = action is not None and not isinstance(action, hopp.Reveal | hopp.PlaceBird)
        scenes["before"] = game.view(left["before"], seat), {"legal": legal}
    if "shown" in left:
        undealt = [event for event in events if not isinstance(event, hamsters.RoundDealt)]
        scenes["after"] = left["shown"], {"last": undealt}
    else:
        scenes["after"] = game.view(left["after"], seat), {"last": events}
    code = (ROOT / path).read_text(encoding="utf-8").split('"""', 2)[2].lstrip()
    caption, start = " ".join(left["__doc__"].split()), left.get("before", left["after"])
    return Example(caption, Listing(path, code), start, action, left.get("leaver"), events, scenes)


def pictures(shown: Example, lang: str) -> dict[str, str]:
    """Draw an example's scenes."""
    return {
        moment: render.svg(view, NAMES[: view.players], lang=lang, **marks)
        for moment, (view, marks) in shown.scenes.items()
    }
