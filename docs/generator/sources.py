"""Read what the reference quotes: functions, and the entries of docstrings."""

import ast
import inspect
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]


class Listing(NamedTuple):
    """Some source code, and the path of its file in the checkout."""

    path: str
    code: str


def code_name(rule_id: str) -> str:
    """Give the name that a rule has in code: `flip_back` for `hopp.flip-back`."""
    return rule_id.partition(".")[2].replace("-", "_")


def function_listing(function: Callable[..., object]) -> Listing:
    """Quote a function of the library."""
    return Listing(f"src/{function.__module__.replace('.', '/')}.py", inspect.getsource(function))


def calculation(rule_id: str) -> Callable[..., object]:
    """Find the function that the table on its game's API page gives for a rule."""
    page = f"docs/api/{rule_id.partition('.')[0]}.md"
    row = rf"^\| \[`{rule_id}`\].*\[(hippo_rules\.[\w.]+)\] \|$"
    if not (found := re.search(row, (ROOT / page).read_text(encoding="utf-8"), re.MULTILINE)):
        raise LookupError(f"{rule_id} has no calculation: the table in {page} lacks it")
    return resolve_name(found[1])


def property_listing(rule_id: str) -> Listing:
    """Quote a rule's property test, without importing the tests."""
    path = f"tests/{rule_id.partition('.')[0]}/test_properties.py"
    name = f"test_{code_name(rule_id)}"
    if name not in _functions(path):
        raise LookupError(f"{rule_id} has no property test: {path} lacks {name}")
    return Listing(path, _functions(path)[name])


@cache
def _functions(path: str) -> dict[str, str]:
    source = (ROOT / path).read_text(encoding="utf-8")
    lines = source.splitlines()
    return {
        node.name: "\n".join(lines[(node.decorator_list or [node])[0].lineno - 1 : node.end_lineno])
        for node in ast.parse(source).body
        if isinstance(node, ast.FunctionDef)
    }


def prose(documented: type) -> str:
    """Give a docstring's first paragraph on one line."""
    return " ".join(inspect.getdoc(documented).partition("\n\n")[0].split())


def attributes(documented: type) -> dict[str, str]:
    """Give the entries under `Attributes:` in a docstring."""
    section = inspect.getdoc(documented).partition("Attributes:\n")[2]
    entries = re.findall(r"^    (\w+): (.*(?:\n        .*)*)", section, re.MULTILINE)
    return {name: " ".join(text.split()) for name, text in entries}
