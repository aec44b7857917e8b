"""What the encodings of all games have in common."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Iterable, Mapping, MutableSequence
from enum import StrEnum
from itertools import accumulate
from math import prod
from types import MappingProxyType
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from hippo_rules.core.checks import Between, conform, integer_in
from hippo_rules.core.errors import InvalidFormat, InvalidSetup, mismatch
from hippo_rules.core.extras import needs_extra
from hippo_rules.core.results import Outcome

with needs_extra("pettingzoo"):
    import numpy as np
    from numpy.typing import NDArray


class Field(NamedTuple):
    """One named part of an observation.

    Attributes:
        shape: Its shape, as `Encoding.split` gives it.
        high: The largest value that it can hold, which may be infinite. The smallest is 0.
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
    _view_class: ClassVar[type[Any]]
    _phases: ClassVar[Mapping[StrEnum, int]]

    def __init__(self, players: int, options: Any) -> None:
        self.players, self.options = players, options
        self._seats = range(players)
        self._actions = [tuple(self._list_actions(self._others(seat))) for seat in self._seats]
        self._ids = [places(actions) for actions in self._actions]
        self.action_count = len(self._actions[0])

        self.fields: Mapping[str, Field] = MappingProxyType(
            {
                "seat": Field((players,)),
                "to_move": Field((players,)),
                "phase": Field((len(self._phases),)),
                **self._list_fields(),
            }
        )
        sizes = [prod(field.shape) for field in self.fields.values()]
        self._starts = dict(zip(self.fields, accumulate(sizes, initial=0), strict=False))
        self.observation_size = sum(sizes)
        self._blank = array("f", [0.0]) * self.observation_size

    def action(self, action_id: int, seat: int) -> Any:
        """Give the action that an id stands for when `seat` plays it.

        Raises:
            InvalidFormat: If there is no such id.
        """
        if not (type(action_id) is int and 0 <= action_id < self.action_count):
            ids = Annotated[int, Between(0, self.action_count - 1)]
            action_id = conform(action_id, ids, "action", InvalidFormat)
        return self._actions[integer_in(seat, self._seats, "seat")][action_id]

    def action_id(self, action: object, seat: int) -> int:
        """Give the id of an action when `seat` plays it.

        Raises:
            InvalidFormat: If the action has no id, because this seat could never play it.
        """
        return self.action_ids((action,), seat)[0]

    def action_ids(self, actions: Iterable[object], seat: int) -> list[int]:
        """Give the id of each action when `seat` plays it, as `action_id` does."""
        ids = self._ids[integer_in(seat, self._seats, "seat")]
        found = []
        for action in actions:
            try:
                found.append(ids[action])
            except (KeyError, TypeError):
                expected = f"an action that seat {seat} can play at this table"
                got = str(action) if getattr(action, "game", None) == self.game else action
                raise InvalidFormat(mismatch("action", expected, got)) from None
        return found

    def action_mask(self, view: Any) -> NDArray[np.int8]:
        """Mark with 1 the ids of a view's legal actions: none unless its seat is to move."""
        self._check(view)
        mask = bytearray(self.action_count)
        ids = self._ids[view.seat or 0]
        for action in view.legal_actions:
            mask[ids[action]] = 1
        return np.frombuffer(mask, np.int8)

    def observation(self, view: Any) -> NDArray[np.float32]:
        """Encode a view as a new flat array. A spectator's counts the seats from seat 0.

        Raises:
            InvalidSetup: If the view is of another game, number of players or options.
        """
        self._check(view)
        # Most cells stay 0, and writing the few others is faster in an `array` than in NumPy.
        cells, starts, own = self._blank[:], self._starts, view.seat or 0
        if view.seat is not None:
            cells[starts["seat"] + own] = 1.0
        if view.to_move is not None:
            cells[starts["to_move"] + (view.to_move - own) % self.players] = 1.0
        cells[starts["phase"] + self._phases[view.phase]] = 1.0
        self._write(view, own, cells)
        return np.frombuffer(cells, np.float32)

    def split(self, observation: NDArray[np.float32]) -> dict[str, NDArray[np.float32]]:
        """Give the fields of an observation, or of a batch of them, shaped and without copying."""
        shape = conform(observation, np.ndarray, "observation").shape
        if shape[-1:] != (self.observation_size,):
            expected = f"a shape that ends in {self.observation_size}"
            raise InvalidSetup(mismatch("observation", expected, shape))
        parts = np.split(observation, list(self._starts.values())[1:], axis=-1)
        return {
            name: part.reshape(shape[:-1] + field.shape)
            for (name, field), part in zip(self.fields.items(), parts, strict=True)
        }

    def _check(self, view: Any) -> None:
        if not isinstance(view, self._view_class):
            raise InvalidSetup(mismatch("view", f"{self.game}.View", view))
        if view.players != self.players:
            raise InvalidSetup(mismatch("view", f"{self.players} players", view.players))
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
    def _write(self, view: Any, own: int, cells: MutableSequence[float]) -> None:
        """Fill in the game's own fields, with seat `own` first."""

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[type[Self], tuple[int, object]]:
        return type(self), (self.players, self.options)


def places(items: Iterable[Any]) -> dict[Any, int]:
    """Map each item to its place among them."""
    return {item: place for place, item in enumerate(items)}


def payoffs(outcome: Outcome) -> list[float]:
    """Reward an outcome, by seat: 1 for a sole winner, and in sum 0. A shared win is split."""
    players = len(outcome.scores)
    shares = [(seat in outcome.winners) / len(outcome.winners) for seat in range(players)]
    return [(share * players - 1) / (players - 1) for share in shares]
