"""What the encodings of all games have in common.

An observation is joined from runs of `float32` cells that are kept as bytes. That is several times
as fast as filling an array cell by cell.
"""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import accumulate
from math import prod
from types import MappingProxyType
from typing import Annotated, Any, ClassVar, NamedTuple, Self, SupportsIndex

from hippo_rules.core.checks import conform, integer_in
from hippo_rules.core.errors import InvalidFormat, InvalidSetup, mismatch, needs_extra
from hippo_rules.core.results import Outcome
from hippo_rules.core.shapes import Between

with needs_extra("pettingzoo"):
    import numpy as np
    from numpy.typing import NDArray

_FLOAT32, _INT8 = np.dtype(np.float32), np.dtype(np.int8)


class Field(NamedTuple):
    """One named part of an observation.

    Attributes:
        shape: Its shape, as `Encoding.split` gives it.
        high: The upper bound of its values in any game that is played from its deal. It is infinite
            where the house rules set no limit. The lower bound is 0.
    """

    shape: tuple[int, ...]
    high: float = 1


class Encoding(ABC):
    """The action ids and observations for one game, number of players and set of house rules.

    Both count seats from the player's own, so that one policy can play every seat. Get one from
    `encoding_for`, or as the `encoding` of an environment or an OpenSpiel game.

    Attributes:
        game: The game's name.
        players: The number of seats.
        options: The house rules.
        action_count: How many action ids there are. They count from 0.
        fields: The parts of an observation by name, in their order.
        observation_size: The length of an observation.
    """

    game: ClassVar[str]
    _engine: Any  # The game's package.

    def __init__(self, players: int, options: Any) -> None:
        self.players, self.options = players, options
        self._seats = range(players)
        self._actions = [tuple(self._list_actions(self._others(seat))) for seat in self._seats]
        self._ids = [{action: at for at, action in enumerate(own)} for own in self._actions]
        self.action_count = len(self._actions[0])

        self.fields: Mapping[str, Field] = MappingProxyType(
            {
                "seat": Field((players,)),
                "to_move": Field((players,)),
                "phase": Field((len(self._engine.Phase),)),
                **self._list_fields(),
            }
        )
        sizes = [prod(field.shape) for field in self.fields.values()]
        self._splits = list(accumulate(sizes[:-1]))
        self.observation_size = sum(sizes)
        self._phase_cells = one_hot(self._engine.Phase)
        self._seat_cells = [one_hot([seat, *self._others(seat)]) for seat in self._seats]

    def action(self, action_id: SupportsIndex, seat: int) -> Any:
        """Give the action that an id stands for when `seat` plays it.

        Raises:
            InvalidFormat: If there is no such id.
            InvalidSetup: If there is no such seat.
        """
        # NumPy's own integer is what a policy or a space returns, so it goes the short way too.
        if not (type(action_id) in (int, np.int64) and 0 <= int(action_id) < self.action_count):
            ids = Annotated[int, Between(0, self.action_count - 1)]
            action_id = conform(action_id, ids, "action", InvalidFormat)
        return self._actions[integer_in(seat, self._seats, "seat")][action_id]

    def action_id(self, action: object, seat: int) -> int:
        """Give the id of an action when `seat` plays it.

        Raises:
            InvalidFormat: If the action has no id, because this seat could never play it.
            InvalidSetup: If there is no such seat.
        """
        ids = self._ids[integer_in(seat, self._seats, "seat")]
        if not (isinstance(action, self._engine.INFO.actions) and action in ids):
            expected = f"an action of {self.game} that seat {seat} can play at this table"
            got = str(action) if isinstance(action, self._engine.INFO.actions) else action
            raise InvalidFormat(mismatch("action", expected, got))
        return ids[action]

    def action_mask(self, view: Any) -> NDArray[np.int8]:
        """Mark the ids of a view's legal actions with 1. All are 0 unless its seat is to move.

        Raises:
            InvalidSetup: For a view that `observation` refuses.
        """
        self._check(view)
        mask, ids = bytearray(self.action_count), self._ids[view.seat or 0]
        for action in view.legal_actions:
            mask[ids[action]] = 1
        return np.frombuffer(mask, _INT8)

    def observation(self, view: Any) -> NDArray[np.float32]:
        """Encode a view as a new flat array. For a spectator, seats count from seat 0.

        Raises:
            InvalidSetup: For a view with another game, players or options, or an impossible
                one that offers actions.
        """
        self._check(view)
        own = view.seat or 0
        runs = [
            self._seat_cells[0][view.seat],
            self._seat_cells[own][view.to_move],
            self._phase_cells[view.phase],
            *self._cells(view, own),
        ]
        return np.frombuffer(bytearray().join(runs), _FLOAT32)

    def split(self, observation: NDArray[np.float32]) -> dict[str, NDArray[np.float32]]:
        """Give the fields of an observation, or of a batch of them, shaped and without copying.

        Raises:
            InvalidSetup: If it is no array that ends in `observation_size` cells.
        """
        shape = conform(observation, np.ndarray, "observation").shape
        if shape[-1:] != (self.observation_size,):
            expected = f"a shape that ends in {self.observation_size}"
            raise InvalidSetup(mismatch("observation", expected, shape))
        parts = np.split(observation, self._splits, axis=-1)
        return {
            name: part.reshape(shape[:-1] + field.shape)
            for (name, field), part in zip(self.fields.items(), parts, strict=True)
        }

    def _check(self, view: Any) -> None:
        if not isinstance(view, self._engine.INFO.view):
            raise InvalidSetup(mismatch("view", f"{self.game}.View", view))
        if view.players != self.players:
            raise InvalidSetup(mismatch("view", f"{self.players} players", view.players))
        if view.legal_actions and not view._is_trusted():
            self._engine.queries.position(view)  # It refuses an impossible table.
        if view.options is not self.options and view.options != self.options:
            raise InvalidSetup("view: expected the options of this encoding, got other options")

    def _others(self, seat: int) -> list[int]:
        return [(seat + ahead) % self.players for ahead in range(1, self.players)]

    @abstractmethod
    def _list_actions(self, others: list[int]) -> Iterable[object]:
        """List every action that could ever be legal for the seat before `others`, in id order."""

    @abstractmethod
    def _list_fields(self) -> dict[str, Field]:
        """Name the game's own fields."""

    @abstractmethod
    def _cells(self, view: Any, own: int) -> list[bytes]:
        """Encode the game's own fields in their order, with seat `own` first."""

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[type[Self], tuple[int, object]]:
        return type(self), (self.players, self.options)


def payoffs(outcome: Outcome) -> list[float]:
    """Reward an outcome, by seat: 1 for a sole winner, and in sum 0. A shared win is split."""
    players = len(outcome.scores)
    shares = [(seat in outcome.winners) / len(outcome.winners) for seat in range(players)]
    return [(share * players - 1) / (players - 1) for share in shares]


@lru_cache(maxsize=4096)
def cells(*numbers: int) -> bytes:
    """Give one cell for each number."""
    return array("f", numbers).tobytes()


def one_hot(choices: Iterable[object]) -> dict[Any, bytes]:
    """Map each choice to a run with a 1 in its own cell, and `None` to a run of zeros."""
    listed = list(choices)
    return {chosen: cells(*[choice == chosen for choice in listed]) for chosen in (*listed, None)}


@lru_cache(maxsize=1024)
def counts(items: tuple[int, ...], choices: tuple[int, ...]) -> bytes:
    """Give one cell for each choice, with how often it is among the items."""
    return cells(*map(items.count, choices))
