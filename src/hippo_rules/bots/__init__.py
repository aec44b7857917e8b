"""Computer players.

A bot sees only its seat's view. With the same seed it makes the same choices.
"""

from hippo_rules.bots.catalogue import NAMES, create
from hippo_rules.bots.protocol import Bot, BotFactory

__all__ = ["NAMES", "Bot", "BotFactory", "create"]
