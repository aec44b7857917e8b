"""A game with names and a history: what a server or a desktop front end keeps."""

from hippo_rules.match.matches import REFUSALS, AnyMatch, Match

__all__ = ["REFUSALS", "AnyMatch", "Match"]
