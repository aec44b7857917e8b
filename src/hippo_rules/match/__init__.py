"""A game with names and a history: what a server or a desktop front end keeps."""

from hippo_rules.match.matches import AnyMatch, Match
from hippo_rules.match.steps import REFUSALS

__all__ = ["REFUSALS", "AnyMatch", "Match"]
