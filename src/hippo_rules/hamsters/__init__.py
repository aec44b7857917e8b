"""Hamsters vs. Hippos, a push-your-luck game for 2 to 6 players. This module is a `Game`.

The game is by James Freeman, James Staley and Adam Staley.
"""

from typing import get_args

from hippo_rules.core.game import GameInfo
from hippo_rules.hamsters import rules
from hippo_rules.hamsters.actions import (
    Action,
    EndTurn,
    Leave,
    Move,
    Peek,
    Shift,
    Steal,
    in_public,
    parse_action,
)
from hippo_rules.hamsters.animation import advance
from hippo_rules.hamsters.board import Pad, Pads
from hippo_rules.hamsters.dealing import Deal, deals_alike, new_game, with_pond
from hippo_rules.hamsters.events import (
    ChoiceLapsed,
    ChoiceOffered,
    Event,
    FlowersFound,
    FlowersHarvested,
    FlowerShifted,
    FlowersLost,
    FlowerStolen,
    GameEnded,
    HamsterEaten,
    HamsterLeft,
    HamsterMoved,
    HamsterTrapped,
    PadFlipped,
    PadPeeked,
    RoundDealt,
    RoundEnded,
    TieBreakStarted,
    TurnStarted,
    Withdrew,
)
from hippo_rules.hamsters.legality import legal_actions
from hippo_rules.hamsters.options import PLAYERS, Options
from hippo_rules.hamsters.pieces import Hamster, Phase, Status, Tile
from hippo_rules.hamsters.queries import explain, hippo_odds, possible_names, sample_state
from hippo_rules.hamsters.refusals import REFUSALS
from hippo_rules.hamsters.state import State, check_state
from hippo_rules.hamsters.statements import RULES
from hippo_rules.hamsters.transitions import apply, outcome, withdraw
from hippo_rules.hamsters.views import View, open_view, view

INFO: GameInfo[State, Action, View, Event, Options] = GameInfo(
    name="hamsters",
    title="Hamsters vs. Hippos",
    players=PLAYERS,
    state=State,
    view=View,
    options=Options,
    actions=get_args(Action),
    events=get_args(Event),
    rules=RULES,
    turn_rule="hamsters.turn",
    refusals=REFUSALS,
    deal=Deal,
    deals_alike=deals_alike,
    in_public=in_public,
)
"""The game's name, types and rules."""

__all__ = [
    "INFO",
    "Action",
    "ChoiceLapsed",
    "ChoiceOffered",
    "EndTurn",
    "Event",
    "FlowerShifted",
    "FlowerStolen",
    "FlowersFound",
    "FlowersHarvested",
    "FlowersLost",
    "GameEnded",
    "Hamster",
    "HamsterEaten",
    "HamsterLeft",
    "HamsterMoved",
    "HamsterTrapped",
    "Leave",
    "Move",
    "Options",
    "Pad",
    "PadFlipped",
    "PadPeeked",
    "Pads",
    "Peek",
    "Phase",
    "RoundDealt",
    "RoundEnded",
    "Shift",
    "State",
    "Status",
    "Steal",
    "TieBreakStarted",
    "Tile",
    "TurnStarted",
    "View",
    "Withdrew",
    "advance",
    "apply",
    "check_state",
    "explain",
    "hippo_odds",
    "legal_actions",
    "new_game",
    "open_view",
    "outcome",
    "parse_action",
    "possible_names",
    "rules",
    "sample_state",
    "view",
    "with_pond",
    "withdraw",
]
