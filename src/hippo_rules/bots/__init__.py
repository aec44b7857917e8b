"""Computer players.

A bot sees only its seat's view. With the same seed it makes the same choices.
"""

from hippo_rules.bots.factory import NAMES, Bot, BotFactory, create

__all__ = ["NAMES", "Bot", "BotFactory", "create"]
