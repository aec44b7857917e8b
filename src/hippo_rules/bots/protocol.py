"""What a bot is, for the library's own and for yours."""

from typing import Any, Protocol

from hippo_rules.core.game import AnyGame


class Bot(Protocol):
    """A player of one game."""

    def choose(self, view: Any, /) -> Any:
        """Pick one of `view.legal_actions`, from the view of the seat to move."""


class BotFactory(Protocol):
    """Makes a fresh bot for each game of a simulation. A class with this constructor is one."""

    def __call__(self, game: AnyGame, /, *, seed: int) -> Bot:
        """Make a bot whose every choice follows from `seed` and the views that it is shown."""
