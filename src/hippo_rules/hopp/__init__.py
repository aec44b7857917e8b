"""Hippo Hopp, a memory game by Peter Steinert for 2 to 4 players. This module is a `Game`."""

from typing import get_args

from hippo_rules.core.game import GameInfo
from hippo_rules.hopp import actions, rules
from hippo_rules.hopp.actions import Action, PlaceBird, ReusePenalty, Reveal, parse_action
from hippo_rules.hopp.animation import advance
from hippo_rules.hopp.board import Slots
from hippo_rules.hopp.dealing import Deal, deals_alike, new_game
from hippo_rules.hopp.events import (
    BirdCaught,
    BirdHopped,
    BirdPlaced,
    CardRevealed,
    CardsTurnedBack,
    CircleHidden,
    Event,
    GameEnded,
    GapRefilled,
    PenaltyReused,
    PointsCapped,
    PointsScored,
    TurnStarted,
    Withdrew,
)
from hippo_rules.hopp.legality import legal_actions
from hippo_rules.hopp.options import PLAYERS, Options
from hippo_rules.hopp.queries import HopOdds, explain, hop_odds, possible_names, sample_state
from hippo_rules.hopp.refusals import REFUSALS
from hippo_rules.hopp.state import Phase, State, check_state
from hippo_rules.hopp.statements import RULES
from hippo_rules.hopp.transitions import apply, outcome, withdraw
from hippo_rules.hopp.views import View, in_hindsight, open_view, view

INFO: GameInfo[State, Action, View, Event, Options] = GameInfo(
    name="hopp",
    title="Hippo Hopp",
    players=PLAYERS,
    state=State,
    view=View,
    options=Options,
    actions=get_args(Action),
    events=get_args(Event),
    rules=RULES,
    turn_rule="hopp.setup",
    refusals=REFUSALS,
    deal=Deal,
    deals_alike=deals_alike,
    in_public=actions.in_public,
    in_hindsight=in_hindsight,
)
"""The game's name, types and rules."""

__all__ = [
    "INFO",
    "Action",
    "BirdCaught",
    "BirdHopped",
    "BirdPlaced",
    "CardRevealed",
    "CardsTurnedBack",
    "CircleHidden",
    "Event",
    "GameEnded",
    "GapRefilled",
    "HopOdds",
    "Options",
    "PenaltyReused",
    "Phase",
    "PlaceBird",
    "PointsCapped",
    "PointsScored",
    "ReusePenalty",
    "Reveal",
    "Slots",
    "State",
    "TurnStarted",
    "View",
    "Withdrew",
    "advance",
    "apply",
    "check_state",
    "explain",
    "hop_odds",
    "legal_actions",
    "new_game",
    "open_view",
    "outcome",
    "parse_action",
    "possible_names",
    "rules",
    "sample_state",
    "view",
    "withdraw",
]
