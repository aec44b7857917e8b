"""Seat players at any `Game`, and keep what they did."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, Literal, Self, TypeVar, cast, overload

import attrs

from hippo_rules.core import resigning
from hippo_rules.core.checks import conform, integer_in
from hippo_rules.core.errors import InvalidFormat, located
from hippo_rules.core.game import A, AnyGame, E, EventLike, Game, O, S, StateLike, V, ViewLike
from hippo_rules.core.notation import player
from hippo_rules.core.refusals import IllegalAction, Refusal
from hippo_rules.core.resigning import Resigned
from hippo_rules.core.results import Outcome
from hippo_rules.match import records
from hippo_rules.match.history import Moment, first_moment
from hippo_rules.match.moves import parse_move
from hippo_rules.match.record_lines import Note
from hippo_rules.match.setups import Setup
from hippo_rules.registry import GAMES
from hippo_rules.serialisation.decoding import decoded

if TYPE_CHECKING:
    from hippo_rules import hamsters, hopp

# A violation takes its rule id from the game: the one that says whose turn it is.
NOT_YOUR_TURN = Refusal("not-your-turn", "", "It is the turn of {to_move}, not of {seat}.")
STALE_TOKEN = Refusal("stale-token", "", "The game has changed since you last saw it.")
NOTHING_TO_UNDO = Refusal("nothing-to-undo", "", "There is no move to take back.")
UNDO_REVEALS = Refusal(
    "undo-reveals", "", "That move showed something hidden, so it cannot be taken back."
)
ALREADY_RESIGNED = Refusal("already-resigned", "", "{seat} has already resigned.")
# For a game that a resignation has ended. It is the code that the games have themselves.
GAME_OVER = Refusal("game-over", "", "The game is over.")

REFUSALS = (NOT_YOUR_TURN, STALE_TOKEN, NOTHING_TO_UNDO, UNDO_REVEALS, ALREADY_RESIGNED)

# In a static method, pyright would not infer the class's own type variables.
S2 = TypeVar("S2", bound=StateLike)
A2 = TypeVar("A2")
V2 = TypeVar("V2", bound=ViewLike)
E2 = TypeVar("E2")
O2 = TypeVar("O2")


@attrs.frozen(repr=False, getstate_setstate=False)
class Match(Generic[S, A, V, E, O]):
    """An immutable game with its players' names, set-up and history. Begin one with `start`.

    It knows the seed, so never send it to a player.
    """

    _setup: Setup
    _now: Moment[S, A, E] = attrs.field(eq=Moment.actions)
    _notes: tuple[Note, ...] = attrs.field(default=(), eq=False)

    @overload
    @staticmethod
    def start(
        game: Literal["hopp"],
        players: int | Sequence[str],
        *,
        seed: int | None = None,
        options: hopp.Options | None = None,
        physical: bool = False,
        **deal: Any,
    ) -> Match[hopp.State, hopp.Action, hopp.View, hopp.Event, hopp.Options]: ...

    @overload
    @staticmethod
    def start(
        game: Literal["hamsters"],
        players: int | Sequence[str],
        *,
        seed: int | None = None,
        options: hamsters.Options | None = None,
        physical: bool = False,
        **deal: Any,
    ) -> Match[
        hamsters.State, hamsters.Action, hamsters.View, hamsters.Event, hamsters.Options
    ]: ...

    @overload
    @staticmethod
    def start(
        game: Game[S2, A2, V2, E2, O2],
        players: int | Sequence[str],
        *,
        seed: int | None = None,
        options: O2 | None = None,
        physical: bool = False,
        **deal: Any,
    ) -> Match[S2, A2, V2, E2, O2]: ...

    @overload
    @staticmethod
    def start(
        game: AnyGame | str,
        players: int | Sequence[str],
        *,
        seed: int | None = None,
        options: Any = None,
        physical: bool = False,
        **deal: Any,
    ) -> AnyMatch: ...

    @staticmethod
    def start(
        game: AnyGame | str,
        players: int | Sequence[str],
        *,
        seed: int | None = None,
        options: Any = None,
        physical: bool = False,
        **deal: Any,
    ) -> AnyMatch:
        """Seat the players and deal.

        Args:
            game: A game, or its name.
            players: The names by seat, or how many play.
            seed: An integer from 0 to `2**256 - 1`. Without one, 128 fresh bits are drawn.
            options: House rules.
            physical: The cards are on a real table. Nothing is dealt, and each card is named as it
                turns up, as in `reveal e = 4`.
            **deal: An arranged deal, as the game's `new_game` takes it: `cards` or `ponds`.

        Raises:
            InvalidSetup: Naming the argument that cannot be used.
        """
        if conform(physical, bool, "physical"):
            deal["physical"] = True
        return replayed(Setup.checked(game, players, seed, options, deal), ())

    @overload
    @staticmethod
    def from_state(
        state: hopp.State, names: Sequence[str] | None = None
    ) -> Match[hopp.State, hopp.Action, hopp.View, hopp.Event, hopp.Options]: ...

    @overload
    @staticmethod
    def from_state(
        state: hamsters.State, names: Sequence[str] | None = None
    ) -> Match[
        hamsters.State, hamsters.Action, hamsters.View, hamsters.Event, hamsters.Options
    ]: ...

    @overload
    @staticmethod
    def from_state(
        state: S2, names: Sequence[str] | None = None
    ) -> Match[S2, Any, Any, Any, Any]: ...

    @staticmethod
    def from_state(state: Any, names: Sequence[str] | None = None) -> AnyMatch:
        """Begin at any valid position, such as a puzzle or a head start. It is the match's step 0.

        Args:
            state: A state of a registered game.
            names: The names by seat.

        Raises:
            InvalidSetup: Naming the argument that cannot be used.
        """
        return replayed(Setup.of_position(state, names), ())

    @staticmethod
    def from_record(record: str | bytes) -> AnyMatch:
        """Read a record, as text or as a file's bytes.

        Raises:
            InvalidFormat: With the line, the cause and, for an illegal move, the rule.
        """
        return replayed(*records.read(decoded(record)))

    def to_record(self) -> str:
        """Write the match as text, which gives away every hidden card.

        If the match was read from a record, that record's notes are kept.
        """
        return records.write(self._setup, self.actions, self._notes)

    @property
    def game(self) -> Game[S, A, V, E, O]:
        """The game that is played."""
        return GAMES[self._setup.game]

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return self._setup.names

    @property
    def seed(self) -> int:
        """The seed of the deal, which gives away every hidden card. It is 0 if nothing is dealt."""
        return getattr(self._setup.position, "seed", self._setup.seed)

    @property
    def physical(self) -> bool:
        """Whether the cards are on a real table, and are named as they turn up."""
        return bool(getattr(self.state, "physical", False))

    @property
    def resigned(self) -> tuple[int, ...]:
        """The seats that have resigned, lowest first."""
        return self._now.resigned

    @property
    def options(self) -> O:
        """The house rules."""
        return cast(O, self._setup.options)

    @property
    def state(self) -> S:
        """The current state, hidden cards included. It does not record resignations."""
        return self._now.state

    @property
    def step(self) -> int:
        """How many actions have been played, resignations included."""
        return self._now.step

    @property
    def actions(self) -> tuple[A, ...]:
        """The actions played, in order. A resignation appears among them as a `Resigned`."""
        return self._now.actions()

    @property
    def token(self) -> str:
        """A hash of this match's public history, which is safe to send. Any move changes it."""
        return self._now.token

    @property
    def outcome(self) -> Outcome | None:
        """The scores and winners, or `None` while the game goes on."""
        if self._is_given_up():
            return cast(Resigned, self._now.action).outcome
        outcome = self.game.outcome(self.state)
        return outcome and resigning.without(self.resigned, outcome) if self.resigned else outcome

    def view(self, seat: int | None, *, recall: bool = False) -> V:
        """Show the table to a seat, or for `None` to a spectator."""
        view = self.game.view(self.state, seat, recall=recall)
        return resigning.shown(view, self.resigned, self.outcome) if self.resigned else view

    def play(self, seat: int | None, action: A | str, token: str | None = None) -> Self:
        """Return the match after one action.

        Args:
            seat: Who acts. `None` is allowed so that `state.to_move` can be passed as it is, and is
                always refused.
            action: An action, or its notation.
            token: The token of the match that the player was looking at.

        Raises:
            IllegalAction: With the code `stale-token`, `not-your-turn`, or one of the game's.
            InvalidFormat: If the notation cannot be read.
        """
        to_move = None if self._is_given_up() else self.state.to_move
        if seat is not None or to_move is not None:
            seat = integer_in(seat, range(len(self.names)), "seat")
        self._check_token(token)
        if self._is_given_up():
            raise self._refused(GAME_OVER)
        if seat is not None and to_move not in (None, seat):
            raise self._refused(NOT_YOUR_TURN, seat=seat, to_move=to_move)
        parsed = self.game.parse_action(action) if isinstance(action, str) else action
        state, events = self.game.apply(self.state, parsed)
        if self.resigned and state.to_move is None:
            events = tuple([resigning.judged(event, self.resigned) for event in events])
        return self._moved_to(self._now.then(parsed, state, events))

    def resign(self, seat: int, token: str | None = None) -> Self:
        """Return the match after a seat has resigned, which it may do on anyone's turn.

        The seat can no longer win. When only one seat has not resigned, it wins and the match is
        over. Until then the seat's turns are still played, by whoever your front end chooses.

        Args:
            seat: Who resigns.
            token: The token of the match that the player was looking at.

        Raises:
            IllegalAction: With the code `stale-token`, `already-resigned` or `game-over`.
        """
        seat = integer_in(seat, range(len(self.names)), "seat")
        self._check_token(token)
        if self.outcome:
            raise self._refused(GAME_OVER)
        if seat in self.resigned:
            raise self._refused(ALREADY_RESIGNED, seat=seat)
        scores = getattr(self.view(None), "scores", (0,) * len(self.names))
        outcome = resigning.walkover((*self.resigned, seat), scores)
        resigned: Any = Resigned(seat, self.game.INFO.turn_rule, outcome)
        return self._moved_to(self._now.then(resigned, self.state, (resigned,)))

    def undo(self, steps: int = 1, *, keep_secrets: bool = False) -> Self:
        """Return the match as it was some actions ago.

        Args:
            steps: How many actions to take back.
            keep_secrets: Refuse to take back a flip, a peek or a deal, or to show cards again that
                have since turned face down.

        Raises:
            IllegalAction: With the code `nothing-to-undo` or `undo-reveals`.
        """
        step = self.step - conform(steps, int, "steps")
        if step < 0:
            raise self._refused(NOTHING_TO_UNDO)
        if conform(keep_secrets, bool, "keep_secrets") and any(
            cast(EventLike, event).reveals for event in self._events_after(step)
        ):
            raise self._refused(UNDO_REVEALS)
        return self._moved_to(self._now.back_to(step))

    def state_at(self, step: int) -> S:
        """Give the state after `step` actions."""
        return self._at(step).state

    def events_at(self, step: int) -> tuple[E, ...]:
        """Give the events of the action that led to `step`. Step 0 has none."""
        return self._at(step).events

    def step_of(self, token: str) -> int:
        """Give the step at which the match had this token.

        Raises:
            IllegalAction: With the code `stale-token`, if the token is from another match or from a
                step that was undone.
        """
        if not (moment := self._now.find(conform(token, str, "token", InvalidFormat))):
            raise self._refused(STALE_TOKEN)
        return moment.step

    def events_since(self, token: str) -> tuple[E, ...]:
        """Give all that a client missed since it got `token`.

        Raises:
            IllegalAction: As `step_of` does. Send that client a fresh view instead.
        """
        return self._events_after(self.step_of(token))

    def _moved_to(self, now: Moment[S, A, E]) -> Self:
        return type(self)(self._setup, now, self._notes)

    def _is_given_up(self) -> bool:
        return isinstance(self._now.action, Resigned) and self._now.action.outcome is not None

    def _check_token(self, token: str | None) -> None:
        if token is not None and conform(token, str, "token", InvalidFormat) != self.token:
            raise self._refused(STALE_TOKEN)

    def _at(self, step: int) -> Moment[S, A, E]:
        return self._now.back_to(integer_in(step, range(self.step + 1), "step"))

    def _events_after(self, step: int) -> tuple[E, ...]:
        return tuple([event for moment in self._now.since(step) for event in moment.events])

    def _refused(self, refusal: Refusal, **details: int) -> IllegalAction:
        return IllegalAction(refusal._replace(rule=self.game.INFO.turn_rule)(**details))

    def __repr__(self) -> str:
        return f"<Match of {self._setup.game} for {list(self.names)} at step {self.step}>"

    def __reduce__(self) -> tuple[Callable[..., AnyMatch], tuple[object, ...]]:
        # Pickle would follow the linked history by recursion, and overflow on a long game.
        return replayed, (self._setup, [("pickle", str(it)) for it in self.actions], self._notes)


AnyMatch = Match[Any, Any, Any, Any, Any]
"""A match of whichever game, for annotations."""


def replayed(
    setup: Setup, moves: Iterable[tuple[str, Any]], notes: tuple[Note, ...] = ()
) -> AnyMatch:
    """Begin, and play `moves`: pairs of a place, which an error names, and a move or its text."""
    match: AnyMatch = Match(setup, first_moment(setup), notes)
    for place, given in moves:
        with located(place):
            move = parse_move(match.game, given) if isinstance(given, str) else given
            if not isinstance(move, Resigned):
                match = match.play(match.state.to_move, move)
            elif move.seat < len(match.names):
                match = match.resign(move.seat)
            else:
                raise InvalidFormat(f"there is no {player(move.seat)} in this game")
    return match
