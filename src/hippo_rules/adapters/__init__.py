"""The games behind the standard interfaces of reinforcement learning.

`pettingzoo` and `openspiel` each need the extra of their name, and load on first use. They share
`encoding`, so a policy trained in one plays in the other.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hippo_rules.adapters import encoding as encoding
    from hippo_rules.adapters import openspiel as openspiel
    from hippo_rules.adapters import pettingzoo as pettingzoo
else:

    def __getattr__(name: str) -> object:
        if name not in ("encoding", "openspiel", "pettingzoo"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module(f"{__name__}.{name}")
