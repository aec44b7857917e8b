"""The protocol through which matches, storage and simulation know a game."""

from collections.abc import Callable
from typing import Any, Generic, Protocol, TypeVar

import attrs

from hippo_rules.core.notation import player
from hippo_rules.core.refusals import Refusal, Violation
from hippo_rules.core.results import Outcome, Transition
from hippo_rules.core.rule import Rule
from hippo_rules.core.shapes import Seat
from hippo_rules.core.values import Value


class StateLike(Protocol):
    """What every game's state tells."""

    @property
    def to_move(self) -> int | None: ...
    @property
    def step(self) -> int: ...
    @property
    def players(self) -> int: ...
    @property
    def options(self) -> Any: ...


class ViewLike(Protocol):
    """What every game's view tells."""

    @property
    def seat(self) -> int | None: ...
    @property
    def to_move(self) -> int | None: ...
    @property
    def step(self) -> int: ...
    @property
    def outcome(self) -> Outcome | None: ...
    @property
    def legal_actions(self) -> tuple[Any, ...]: ...


class EventLike(Protocol):
    """What every game's event tells."""

    @property
    def rule(self) -> str:
        """The id of the rule that caused it."""

    @property
    def reveals(self) -> bool:
        """Whether taking it back would leave a player knowing something hidden."""


S = TypeVar("S", bound=StateLike)
A = TypeVar("A")
V = TypeVar("V", bound=ViewLike)
# Unbound, as pyright would not take a `ClassVar` for a property of `EventLike`.
E = TypeVar("E")
O = TypeVar("O")  # noqa: E741


@attrs.frozen(kw_only=True)
class GameInfo(Generic[S, A, V, E, O]):
    """The facts about a game that generic code needs. All of its types are frozen attrs classes.

    Attributes:
        name: The key in `GAMES`, in records and in JSON tags.
        title: The name on the box.
        players: The allowed numbers of players.
        state: The class of its states.
        view: The class of its views.
        options: The class of its options, with a default for every field.
        actions: The classes of its actions. `str(action)` is the notation.
        events: The classes of its events.
        rules: Its rules in words.
        turn_rule: The id of the rule that says whose turn it is.
        refusals: Every kind of refusal that `explain` gives.
        deal: If `new_game` takes an arranged deal, a class with a field for each of its keywords,
            such as `cards`.
        deals_alike: Tells whether other options would have dealt the same cards as far as a state
            has come. Without it, `Match.with_options` compares the first states.
        in_public: Gives an action as anyone may read it, at any later time. Without it,
            `Match.moves` lists each action as it was played.
        in_hindsight: Gives an earlier view as it may still be shown once the game has reached a
            state. Without it, `Match.frames` shows each view as it was.
    """

    name: str
    title: str
    players: range
    state: type[S]
    view: type[V]
    options: type[O]
    actions: tuple[type[A], ...]
    events: tuple[type[E], ...]
    rules: tuple[Rule, ...]
    turn_rule: str
    refusals: tuple[Refusal, ...] = ()
    deal: type | None = None
    deals_alike: Callable[[S, O], bool] | None = None
    in_public: Callable[[A], A] | None = None
    in_hindsight: Callable[[V, S], V] | None = None


class Game(Protocol[S, A, V, E, O]):
    """A game, generic in its state, action, view, event and options. A module can be one."""

    @property
    def INFO(self) -> GameInfo[S, A, V, E, O]:
        """The game's name, types and rules."""

    def new_game(self, players: int, *, seed: int | None = None, options: O | None = None) -> S:
        """Set up a game. The same seed and options always deal the same one."""

    def legal_actions(self, state: S, /) -> tuple[A, ...]:
        """List what the seat to move may do, in a stable order. Empty only at the end."""

    def explain(self, state: S, action: A, /) -> Violation | None:
        """Say why an action is refused, or return `None` if it is legal."""

    def apply(self, state: S, action: A, /) -> Transition[S, E]:
        """Play an action, or raise `IllegalAction`."""

    def view(self, state: S, seat: int | None, /, *, recall: bool = False) -> V:
        """Show the table to a seat, or for `None` to a spectator."""

    def advance(self, view: V, event: E, /) -> V:
        """Give the view as it is after one more event, to animate an action."""

    def outcome(self, state: S, /) -> Outcome | None:
        """Give scores and winners, or `None` while the game goes on."""

    def parse_action(self, text: str, /) -> A:
        """Read an action's notation, or raise `InvalidFormat`."""

    def check_state(self, state: S, /) -> None:
        """Raise `InvalidSetup` if the state breaks one of the game's invariants."""


AnyGame = Game[Any, Any, Any, Any, Any]
"""Whichever game, for annotations."""


@attrs.frozen
class Withdrawal(Value):
    """A withdrawal among a match's actions. Its event is the game's `Withdrew`. `p2 withdraws`

    Attributes:
        seat: Who left the table.
    """

    seat: Seat

    def __str__(self) -> str:
        return f"{player(self.seat)} withdraws"


def withdrawn(state: StateLike) -> tuple[int, ...]:
    """Give the seats that have withdrawn. A game need not let them, and then tells of none."""
    return getattr(state, "withdrawn", ())
