"""What a user's type checker sees. Both report each `type: ignore` that is not needed."""

import doctest
import os
import shutil
import subprocess
import sys
import textwrap

import pytest

from hippo_rules import GAMES
from tests.test_docs import PAGES, examples

PROGRAM = """
# mypy: warn-unused-ignores, disallow-any-generics, no-implicit-reexport
# pyright: reportUnnecessaryTypeIgnoreComment=true
from typing import assert_never, assert_type

import numpy as np

import hippo_rules
from hippo_rules import Frame, Game, Match, Played, Update, Withdrawal, bots, hamsters, hopp
from hippo_rules.adapters.pettingzoo import env

game: Game[hopp.State, hopp.Action, hopp.View, hopp.Event, hopp.Options] = hopp
other: Game[hamsters.State, hamsters.Action, hamsters.View, hamsters.Event, hamsters.Options]
other = hamsters

state, events = hopp.apply(hopp.new_game(2), hopp.PlaceBird(0))
assert_type(events, tuple[hopp.Event, ...])

assert_type(Match.start("hopp", 2).play(0, "bird a").undo().state, hopp.State)
assert_type(Match.start("hamsters", 2).view(0), hamsters.View)
assert_type(Match.start(hamsters, 2).events_since(""), tuple[hamsters.Event, ...])
assert_type(Match.start("hopp", 2).events_at(0), tuple[hopp.Event, ...])
assert_type(Match.start("hopp", 2).actions, tuple[hopp.Action | Withdrawal, ...])
assert_type(Match.start("hopp", 2).withdraw(0).amend(1, Withdrawal(1)).open_view(), hopp.View)
update = Match.start("hopp", 2).update(0, since="")
assert_type(update, Update[hopp.Action, hopp.View, hopp.Event])
assert_type(update.moves[0].action, hopp.Action | Withdrawal)
assert_type(Match.start(hamsters, 2).moves, tuple[Played[hamsters.Action], ...])
assert_type(Match.start("hopp", 2).frames(None), tuple[Frame[hopp.View, hopp.Event], ...])
assert_type(Match.start("hopp", 2).to_move, int | None)
assert_type(Match.start("straws", 2), hippo_rules.AnyMatch)
assert_type(hippo_rules.loads("", Match), hippo_rules.AnyMatch)
Match.start(hopp, 2).with_options(hamsters.Options())  # type: ignore[arg-type]
Match.start(hopp, 2).play(0, hamsters.Leave())  # type: ignore[arg-type]
assert_type(hippo_rules.loads("", hopp.State), hopp.State)
assert_type(hippo_rules.load_options(hopp, "house.toml"), hopp.Options)
assert_type(hippo_rules.loads("", hopp.Action), hopp.Action)
assert_type(hippo_rules.from_dict({}, hopp.INFO.actions), hopp.Action)
assert_type(Match.from_state(state).rematch().view(0), hopp.View)
assert_type(bots.create("greedy", "hopp").choose(hopp.view(state, 0)), hopp.Action)
bot = bots.create("greedy", hamsters)
assert_type(bot.choose(hamsters.view(hamsters.new_game(2), 0)), hamsters.Action)
Match.start(hopp, 2).play(state.to_move, "bird a")
env("hopp").step(np.int64(0))
print(hippo_rules.nothing)  # type: ignore[attr-defined]
"""
STRICT = """
# pyright: strict
from hippo_rules import Match, from_dict, load, loads

print(loads("", Match).step, load("a.txt", Match).view(0), from_dict({}, Match).events_at(0))
"""
MATCHING = """
def {name}() -> None:
    value = {value}
    match value:
{cases}
        case _:
            assert_never(value){ignore}
"""


CHECKERS = {
    "mypy": ["mypy", "--allow-redefinition", "--ignore-missing-imports", "--check-untyped-defs"],
    "pyright": ["pyright", "--level", "error", "--pythonpath", sys.executable],
}


def users_program():
    program = PROGRAM
    for name in "hopp", "hamsters":
        info, match = GAMES[name].INFO, f"Match.start('{name}', 2)"
        actions, events = (
            [f"{name}.{kind.__name__}" for kind in kinds] for kinds in (info.actions, info.events)
        )
        for value, kinds in (
            (f"{name}.parse_action('')", actions),
            (f"{name}.withdraw({match}.state, 0).events[0]", events),
            (f"{match}.actions[0]", ["Withdrawal", *actions]),
            (f"{match}.events_at(1)[0]", [*events]),
        ):
            cases = [f"        case {kind}(): pass" for kind in kinds]
            for left_out, ignore in enumerate(["", "  # type: ignore[arg-type]"]):
                program += MATCHING.format(
                    name=f"matching_{len(program)}",
                    value=value,
                    cases="\n".join(cases[left_out:]),
                    ignore=ignore,
                )
    return program


def code_of(page):
    parts = []
    for block in examples(page):
        code = textwrap.dedent(block["code"])
        if block["language"] == "pycon":
            parts += [example.source for example in doctest.DocTestParser().get_examples(code)]
        elif block["language"] == "python":
            parts.append(code)
    return "".join(parts)


@pytest.mark.parametrize("checker", CHECKERS)
def test_a_users_program_and_the_docs_examples_pass(checker, tmp_path, pytestconfig):
    for module in checker, "pettingzoo", "matplotlib", "distributed", "fastapi":
        pytest.importorskip(module)
    (tmp_path / "program.py").write_text(users_program())
    (tmp_path / "strict.py").write_text(STRICT)
    shutil.copy(pytestconfig.rootpath / "docs/examples/straws.py", tmp_path)
    for number, page in enumerate([*PAGES, *pytestconfig.rootpath.glob("docs/api/*.md")]):
        name = f"page_{number}_{page.stem.replace('-', '_')}.py"
        (tmp_path / name).write_text(code_of(page), "utf-8")
    command = [sys.executable, "-m", *CHECKERS[checker], "."]
    env = os.environ | {"MYPY_CACHE_DIR": str(pytestconfig.rootpath / ".mypy_cache" / "users")}
    checked = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout + checked.stderr
