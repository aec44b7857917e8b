"""A game with names and a history: what a server or a desktop front end keeps."""

from hippo_rules.match.matches import AnyMatch, Match
from hippo_rules.match.steps import REFUSALS
from hippo_rules.match.updates import Frame, Played, Update

__all__ = ["REFUSALS", "AnyMatch", "Frame", "Match", "Played", "Update"]
