"""Seat players at any `Game`, and keep what they did."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, Literal, Self, cast, overload

import attrs
from typing_extensions import TypeVar

from hippo_rules.core import resigning
from hippo_rules.core.checks import conform, integer_in
from hippo_rules.core.errors import InvalidFormat, InvalidSetup, located, mismatch
from hippo_rules.core.game import AnyGame, EventLike, Game, StateLike, ViewLike
from hippo_rules.core.notation import player
from hippo_rules.core.refusals import IllegalAction
from hippo_rules.core.resigning import Resigned, Withdrawal
from hippo_rules.core.results import Outcome
from hippo_rules.match import records, steps
from hippo_rules.match.history import Moment, first_moment
from hippo_rules.match.moves import Leaving, parse_move
from hippo_rules.match.record_lines import Note, moved_beside
from hippo_rules.match.setups import Setup
from hippo_rules.match.steps import NOTHING_TO_UNDO, STALE_TOKEN, UNDO_REVEALS, refused
from hippo_rules.registry import GAMES
from hippo_rules.serialisation.decoding import decoded

if TYPE_CHECKING:
    from hippo_rules import hamsters, hopp

# With defaults, a bare `Match` is a complete type, as in `loads(text, Match)`.
S = TypeVar("S", bound=StateLike, default=Any)
A = TypeVar("A", default=Any)
V = TypeVar("V", bound=ViewLike, default=Any)
E = TypeVar("E", default=Any)
O = TypeVar("O", default=Any)  # noqa: E741

# In a static method, pyright would not infer the class's own type variables.
S2 = TypeVar("S2", bound=StateLike, default=Any)
A2 = TypeVar("A2", default=Any)
V2 = TypeVar("V2", bound=ViewLike, default=Any)
E2 = TypeVar("E2", default=Any)
O2 = TypeVar("O2", default=Any)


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
        game: Game[S2, A2, V2, E2, O2] | str,
        players: int | Sequence[str],
        *,
        seed: int | None = None,
        options: O2 | None = None,
        physical: bool = False,
        **deal: Any,
    ) -> Match[S2, A2, V2, E2, O2]: ...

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
        state: S2, names: Sequence[str] | None = None, *, game: AnyGame | str | None = None
    ) -> Match[S2, Any, Any, Any, Any]: ...

    @staticmethod
    def from_state(
        state: Any, names: Sequence[str] | None = None, *, game: AnyGame | str | None = None
    ) -> AnyMatch:
        """Begin at any valid position, such as a puzzle or a head start. It is the match's step 0.

        Args:
            state: A state of a registered game.
            names: The names by seat.
            game: The game or its name. It is needed if a variant shares the state's class.

        Raises:
            InvalidSetup: Naming the argument that cannot be used, or a `game` that is needed.
        """
        return replayed(Setup.of_position(state, names, game, None), ())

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

        Raises:
            InvalidFormat: If the text would be too long to load again.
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
    def withdrawn(self) -> tuple[int, ...]:
        """The seats that have withdrawn, lowest first."""
        return self._now.withdrawn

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
        """How many actions have been played, resignations and withdrawals included."""
        return self._now.step

    @property
    def actions(self) -> tuple[A | Resigned | Withdrawal, ...]:
        """The actions played, in order, with a `Resigned` or `Withdrawal` where a seat left."""
        return self._now.actions()

    @property
    def token(self) -> str:
        """A hash of this match's public history, which is safe to send. Any move changes it."""
        return self._now.token

    @property
    def outcome(self) -> Outcome | None:
        """The scores and winners, or `None` while the game goes on."""
        return steps.outcome(self.game, self._now)

    def view(self, seat: int | None, *, recall: bool = False) -> V:
        """Show the table to a seat, or for `None` to a spectator.

        Raises:
            InvalidSetup: If there is no such seat, or `recall` is no bool.
        """
        return self._shown(self.game.view(self.state, seat, recall=recall))

    def open_view(self) -> V:
        """Give the game's `open_view`, with any resignations and the match's outcome.

        It shows the hidden cards, so it is for a review after the game.

        Raises:
            InvalidSetup: If the game has no `open_view`.
        """
        return self._shown(steps.optional(self.game, "open_view")(self.state))

    def play(self, seat: int | None, action: A | str, token: str | None = None) -> Self:
        """Return the match after one action.

        Args:
            seat: Who acts. `None` is allowed so that `state.to_move` can be passed as it is, and is
                always refused.
            action: An action, or its notation.
            token: The token of the match that the player was looking at.

        Raises:
            IllegalAction: With the code `stale-token`, `not-your-turn`, or one of the game's.
            InvalidFormat: If the action or the token cannot be read.
            InvalidSetup: If there is no such seat.
        """
        if seat is not None or not self.outcome:
            seat = integer_in(seat, range(len(self.names)), "seat")
        self._check_token(token)
        return self._moved_to(steps.after_action(self.game, self._now, seat, action))

    def withdraw(self, seat: int, token: str | None = None) -> Self:
        """Return the match after a player has left the table, which they may do on anyone's turn.

        The seat takes no more turns, cannot win and counts in no tie. The match is over as soon as
        only one seat has neither withdrawn nor resigned.

        Args:
            seat: Who leaves. It may have resigned before.
            token: The token of the match that the player was looking at.

        Raises:
            IllegalAction: With the code `stale-token`, `already-withdrawn` or `game-over`.
            InvalidFormat: If the token is not text.
            InvalidSetup: If there is no such seat, or the game has no `withdraw`.
        """
        seat = integer_in(seat, range(len(self.names)), "seat")
        self._check_token(token)
        return self._moved_to(steps.after_withdrawal(self.game, self._now, seat))

    def resign(self, seat: int, token: str | None = None) -> Self:
        """Return the match after a seat has resigned, which it may do on anyone's turn.

        The seat can no longer win, and the last seat left wins. Until then your front end still
        plays the seat's turns, and it still counts in ties. For a player who goes, use `withdraw`.

        Args:
            seat: Who resigns.
            token: The token of the match that the player was looking at.

        Raises:
            IllegalAction: With the code `stale-token`, `already-resigned`, `already-withdrawn` or
                `game-over`.
            InvalidFormat: If the token is not text.
            InvalidSetup: If there is no such seat.
        """
        seat = integer_in(seat, range(len(self.names)), "seat")
        self._check_token(token)
        return self._moved_to(steps.after_resignation(self.game, self._now, seat))

    def undo(self, steps: int = 1, *, keep_secrets: bool = False) -> Self:
        """Return the match as it was some actions ago.

        Args:
            steps: How many actions to take back.
            keep_secrets: Refuse to take back a flip, a peek or a deal, or to show cards again that
                have since turned face down.

        Raises:
            IllegalAction: With the code `nothing-to-undo` or `undo-reveals`.
            InvalidSetup: If `steps` is no count, or `keep_secrets` no bool.
        """
        step = self.step - conform(steps, int, "steps")
        if step < 0:
            raise refused(self.game, NOTHING_TO_UNDO)
        if conform(keep_secrets, bool, "keep_secrets") and any(
            cast(EventLike, event).reveals for event in self._events_after(step)
        ):
            raise refused(self.game, UNDO_REVEALS)
        return self._moved_to(self._now.back_to(step))

    def amend(self, step: int, action: A | Resigned | Withdrawal | str) -> Self:
        """Return the match with one action replaced, and all later ones played again.

        Each later action goes to whoever is then to move. A record's notes are kept.

        Args:
            step: The step that the wrong action led to. The first action has step 1.
            action: The right action, or its notation.

        Raises:
            IllegalAction: If this action or a later one is refused. The error's `step` says which.
            InvalidFormat: If the action cannot be read.
            InvalidSetup: If no action has this step, or `withdraw` or `resign` raises it.
        """
        if not self.step:
            raise InvalidSetup(mismatch("step", "that of an action, but none was played", step))
        step = integer_in(step, range(1, self.step + 1), "step")
        move = parse_move(self.game, action) if isinstance(action, str) else action
        notes = moved_beside(self._notes, step - 1, self._at(step).action, move)
        before = type(self)(self._setup, self._at(step - 1), notes)
        return before._replaying([move, *self.actions[step:]])

    def with_options(self, options: O) -> Self:
        """Return the match with the same actions under other house rules, and the same notes.

        Raises:
            IllegalAction: If an action is now refused. The error's `step` says which.
            InvalidSetup: If the options cannot be used, or would have dealt other cards. A
                physical game may change its deck.
        """
        setup = self._setup.with_options(options, self.state)
        return type(self)(setup, first_moment(setup), self._notes)._replaying(self.actions)

    def state_at(self, step: int) -> S:
        """Give the state after `step` actions.

        Raises:
            InvalidSetup: If there is no such step.
        """
        return self._at(step).state

    def events_at(self, step: int) -> tuple[E | Resigned, ...]:
        """Give the events of the action that led to `step`. Step 0 has none.

        Raises:
            InvalidSetup: If there is no such step.
        """
        return self._at(step).events

    def step_of(self, token: str) -> int:
        """Give the step at which the match had this token.

        Raises:
            IllegalAction: With the code `stale-token`, if the token is from another match or from a
                step that was undone.
            InvalidFormat: If the token is not text.
        """
        if not (moment := self._now.find(conform(token, str, "token", InvalidFormat))):
            raise refused(self.game, STALE_TOKEN)
        return moment.step

    def events_since(self, token: str) -> tuple[E | Resigned, ...]:
        """Give all that a client missed since it got `token`.

        Raises:
            IllegalAction: As `step_of` does. Send that client a fresh view instead.
            InvalidFormat: If the token is not text.
        """
        return self._events_after(self.step_of(token))

    def _after(self, move: Any) -> Self:
        """Make a move of any kind, for the seat that it names or else for the one to move."""
        if isinstance(move, Resigned):
            return self.resign(move.seat)
        if isinstance(move, Withdrawal):
            return self.withdraw(move.seat)
        return self.play(self.state.to_move, move)

    def _replaying(self, moves: Iterable[Any]) -> Self:
        match = self
        try:
            for move in moves:
                match = match._after(move)
        except IllegalAction as error:
            raise IllegalAction(error.violation, match.step + 1) from None
        return match

    def _shown(self, view: V) -> V:
        return resigning.shown(view, self.resigned, self.outcome) if self.resigned else view

    def _moved_to(self, now: Moment[S, A, E]) -> Self:
        return type(self)(self._setup, now, self._notes)

    def _check_token(self, token: str | None) -> None:
        if token is not None and conform(token, str, "token", InvalidFormat) != self.token:
            raise refused(self.game, STALE_TOKEN)

    def _at(self, step: int) -> Moment[S, A, E]:
        return self._now.back_to(integer_in(step, range(self.step + 1), "step"))

    def _events_after(self, step: int) -> tuple[E | Resigned, ...]:
        return tuple([event for moment in self._now.since(step) for event in moment.events])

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
            if isinstance(move, Leaving) and move.seat >= len(match.names):
                raise InvalidFormat(f"there is no {player(move.seat)} in this game")
            match = match._after(move)
    return match
