"""What a bot is, for the library's own and for yours."""

from typing import Any, Protocol

from typing_extensions import TypeVar

from hippo_rules.core.game import AnyGame

V_contra = TypeVar("V_contra", contravariant=True, default=Any)
A_co = TypeVar("A_co", covariant=True, default=Any)


class Bot(Protocol[V_contra, A_co]):
    """A player of one game, generic in that game's view and action."""

    def choose(self, view: V_contra, /) -> A_co:
        """Pick one of `view.legal_actions`, from the view of the seat to move."""


class BotFactory(Protocol):
    """Makes a fresh bot for each game of a simulation. A class with this constructor is one."""

    def __call__(self, game: AnyGame, /, *, seed: int) -> Bot:
        """Make a bot whose every choice follows from `seed` and the views that it is shown."""
