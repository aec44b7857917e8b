"""What a user's type checker sees. Strict mode reports each `type: ignore` that is not needed."""

import pytest

from hippo_rules import GAMES

PROGRAM = """
from typing import assert_never, assert_type

import hippo_rules
from hippo_rules import Game, Match, hamsters, hopp

game: Game[hopp.State, hopp.Action, hopp.View, hopp.Event, hopp.Options] = hopp
other: Game[hamsters.State, hamsters.Action, hamsters.View, hamsters.Event, hamsters.Options]
other = hamsters

state, events = hopp.apply(hopp.new_game(2), hopp.PlaceBird(0))
assert_type(events, tuple[hopp.Event, ...])

assert_type(Match.start("hopp", 2).play(0, "bird a").undo().state, hopp.State)
assert_type(Match.start("hamsters", 2).view(0), hamsters.View)
assert_type(Match.start(hamsters, 2).events_since(""), tuple[hamsters.Event, ...])
Match.start(hopp, 2).play(0, hamsters.Leave())  # type: ignore[arg-type]
assert_type(hippo_rules.loads("", hopp.State), hopp.State)
assert_type(hippo_rules.load_options(hopp, "house.toml"), hopp.Options)
hippo_rules.nothing  # type: ignore[attr-defined]
"""
MATCHING = """
def {name}(value: {union}) -> None:
    match value:
{cases}
        case _:
            assert_never(value){ignore}
"""


def test_types_are_precise_and_unions_are_closed(tmp_path, pytestconfig):
    api = pytest.importorskip("mypy.api")

    program = PROGRAM
    for name in "hopp", "hamsters":
        for union, kinds in (
            ("Action", GAMES[name].INFO.actions),
            ("Event", GAMES[name].INFO.events),
        ):
            cases = [f"        case {name}.{kind.__name__}(): pass" for kind in kinds]
            for left_out, ignore in enumerate(["", "  # type: ignore[arg-type]"]):
                program += MATCHING.format(
                    name=f"{name}_{union}_{left_out}",
                    union=f"{name}.{union}",
                    cases="\n".join(cases[left_out:]),
                    ignore=ignore,
                )
    (path := tmp_path / "program.py").write_text(program)
    cache = pytestconfig.rootpath / ".mypy_cache"
    report, errors, status = api.run(["--strict", f"--cache-dir={cache}", str(path)])
    assert status == 0, report + errors
