"""What is stored of a match."""

from typing import Any

import attrs

from hippo_rules.core.shapes import Seed
from hippo_rules.core.values import since_format


@attrs.frozen
class StoredMatch:
    """A game with its players' names, set-up and actions, which are replayed on loading.

    Its game says what `options`, `deal` and `position` hold.
    """

    game: str
    names: tuple[str, ...]
    seed: Seed
    options: Any
    deal: Any
    actions: tuple[str, ...]
    position: Any = since_format(2, None)
    id: Seed = since_format(2, 0)
