"""Exact, immutable rules engines for Hippo Hopp and Hamsters vs. Hippos."""

from importlib import import_module
from typing import TYPE_CHECKING

from hippo_rules import hamsters, hopp
from hippo_rules.core.errors import HippoRulesError, InvalidFormat, InvalidSetup, MissingExtra
from hippo_rules.core.game import AnyGame, Game, GameInfo, Withdrawal
from hippo_rules.core.refusals import IllegalAction, Refusal, Violation
from hippo_rules.core.results import Outcome, Transition
from hippo_rules.core.rule import Basis, Rule, Statement
from hippo_rules.core.shapes import Seed
from hippo_rules.core.views import TableView as _TableView
from hippo_rules.registry import GAMES, RULES, register_game

__all__ = [
    "GAMES",
    "RULES",
    "AnyGame",
    "AnyMatch",
    "Basis",
    "Frame",
    "Game",
    "GameInfo",
    "HippoRulesError",
    "IllegalAction",
    "InvalidFormat",
    "InvalidSetup",
    "Match",
    "MissingExtra",
    "Outcome",
    "Played",
    "Refusal",
    "Report",
    "Rule",
    "Seed",
    "Statement",
    "Transition",
    "Update",
    "Violation",
    "Withdrawal",
    "bots",
    "dumps",
    "from_dict",
    "hamsters",
    "hopp",
    "json_schema",
    "load",
    "load_options",
    "loads",
    "parse_options",
    "register_game",
    "render",
    "save",
    "simulate",
    "to_dict",
]

# Everything beyond the games loads on first use, so that a program pays only for what it needs.
if TYPE_CHECKING:
    from hippo_rules import adapters as adapters
    from hippo_rules import bots, render
    from hippo_rules import spec as spec
    from hippo_rules import testing as testing
    from hippo_rules.match import AnyMatch, Frame, Match, Played, Update
    from hippo_rules.simulation import Report, simulate
    from hippo_rules.storage.files import load, load_options, save
    from hippo_rules.storage.json_saves import dumps, from_dict, loads, to_dict
    from hippo_rules.storage.options_files import parse_options
    from hippo_rules.storage.schemas import json_schema
else:
    _TableView._repr_svg_ = lambda view: __getattr__("render").svg(view)
    _SUBMODULES = ("adapters", "bots", "render", "spec", "testing")
    _HOMES = {
        **dict.fromkeys(("AnyMatch", "Frame", "Match", "Played", "Update"), "match"),
        **dict.fromkeys(("Report", "simulate"), "simulation"),
        **dict.fromkeys(("dumps", "loads", "to_dict", "from_dict"), "storage.json_saves"),
        **dict.fromkeys(("save", "load", "load_options"), "storage.files"),
        "parse_options": "storage.options_files",
        "json_schema": "storage.schemas",
    }

    def __getattr__(name: str) -> object:
        if name in _SUBMODULES:
            return import_module(f"{__name__}.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
