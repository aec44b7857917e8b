"""Computer players. They see views only, and repeat for a seed."""

from hippo_rules.bots.catalogue import NAMES, create
from hippo_rules.bots.protocol import Bot, BotFactory

__all__ = ["NAMES", "Bot", "BotFactory", "create"]
