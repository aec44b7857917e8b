"""A test kit for front ends and new games: Hypothesis strategies and a conformance check.

It needs the extra `testing`.
"""

from hippo_rules.core.errors import needs_extra

with needs_extra("testing"):
    from hippo_rules.testing.conformance import check_game
    from hippo_rules.testing.strategies import actions, matches, options, states

__all__ = ["actions", "check_game", "matches", "options", "states"]
