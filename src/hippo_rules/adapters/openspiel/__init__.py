"""Both games for OpenSpiel. Importing this registers `hippo_hopp` and `hamsters_vs_hippos`."""

from hippo_rules.core.errors import needs_extra

with needs_extra("openspiel"):
    from hippo_rules.adapters.openspiel.games import SpielGame, load_game
    from hippo_rules.adapters.openspiel.states import SpielState

__all__ = ["SpielGame", "SpielState", "load_game"]
