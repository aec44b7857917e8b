"""Seat players at any `Game`, and keep what they did."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, Literal, Self, cast, overload

import attrs
from typing_extensions import TypeVar

from hippo_rules.core.checks import conform, integer_in
from hippo_rules.core.errors import HippoRulesError, InvalidFormat, InvalidSetup, located, mismatch
from hippo_rules.core.game import AnyGame, Game, StateLike, ViewLike, Withdrawal, withdrawn
from hippo_rules.core.refusals import Refusal
from hippo_rules.core.results import Outcome
from hippo_rules.core.shapes import keywords
from hippo_rules.match import mending, standings, steps
from hippo_rules.match.history import Moment, first_moment, in_public
from hippo_rules.match.notes import Note, moved_beside
from hippo_rules.match.setups import Setup
from hippo_rules.match.steps import NOT_OVER, NOTHING_TO_UNDO, STALE_TOKEN, parse_move, refused
from hippo_rules.match.updates import A, E, Frame, Played, Update
from hippo_rules.registry import GAMES

if TYPE_CHECKING:
    from hippo_rules import hamsters, hopp

# With defaults, a bare `Match` is a complete type, as in `loads(text, Match)`.
S = TypeVar("S", bound=StateLike, default=Any)
V = TypeVar("V", bound=ViewLike, default=Any)
O = TypeVar("O", default=Any)  # noqa: E741
T = TypeVar("T")

# In a static method, pyright would not infer the class's own type variables.
S2 = TypeVar("S2", bound=StateLike, default=Any)
A2 = TypeVar("A2", default=Any)
V2 = TypeVar("V2", bound=ViewLike, default=Any)
E2 = TypeVar("E2", default=Any)
O2 = TypeVar("O2", default=Any)

_FORFEITED = Refusal("game-over", "", "The game is over.")


@attrs.frozen(repr=False, getstate_setstate=False)
class Match(Generic[S, A, V, E, O]):
    """An immutable game with its players' names, set-up and history. Begin one with `start`.

    Whatever takes a seat may be sent to that seat, and `moves`, `places`, events, tokens and
    refusals to anyone. The match itself, its saves, `state`, `state_at`, `seed`, `actions` and a
    view with `recall` are the referee's.
    """

    _setup: Setup
    _now: Moment[S, A, E] = attrs.field(eq=Moment.actions)
    _notes: tuple[Note, ...] = attrs.field(default=(), eq=False)
    _forfeited: tuple[int, ...] = ()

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
        return replayed(Setup.checked(game, players, seed, options, deal))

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
        return replayed(Setup.of_position(state, names, game, None))

    @staticmethod
    def from_record(record: str | bytes) -> AnyMatch:
        """Read a record, as text or as a file's bytes in UTF-8.

        Raises:
            InvalidFormat: With the line, the cause and, for an illegal move, the rule.
        """
        from hippo_rules.storage.records import read_record  # Storage builds on this module.

        return read_record(record)

    def to_record(self) -> str:
        """Write the match as text, which gives away every hidden card.

        If the match was read from a record, that record's notes are kept.

        Raises:
            InvalidFormat: If the text would be too long to load again.
        """
        from hippo_rules.storage.records import write_record

        return write_record(self)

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
    def withdrawn(self) -> tuple[int, ...]:
        """The seats that have withdrawn, lowest first."""
        return withdrawn(self.state)

    @property
    def options(self) -> O:
        """The house rules."""
        return cast(O, self._setup.options)

    @property
    def state(self) -> S:
        """The current state, hidden cards included."""
        return self._now.state

    @property
    def step(self) -> int:
        """How many actions have been played, withdrawals included."""
        return self._now.step

    @property
    def to_move(self) -> int | None:
        """The seat to act, or `None` once the game is over."""
        return None if self._forfeited and self.outcome else self.state.to_move

    @property
    def actions(self) -> tuple[A | Withdrawal, ...]:
        """The actions as they were played, with any cards that they named. Players get `moves`."""
        return self._now.actions()

    @property
    def moves(self) -> tuple[Played[A], ...]:
        """Every step with the seat that made it, as anyone may read it."""
        return self._moves_after(0)

    @property
    def token(self) -> str:
        """A name for this step of this match, which is safe to send. Any move changes it."""
        return self._now.token

    @property
    def outcome(self) -> Outcome | None:
        """The scores and winners, or `None` while the game goes on."""
        return standings.outcome(self.game, self._now, self._forfeited)

    @property
    def places(self) -> tuple[int, ...]:
        """The places by seat as the game stands, where 1 is best.

        Equal scores share a place, so two firsts are followed by a third. Seats that withdrew come
        last, the later leaver first. At the end, place 1 is exactly the winners.
        """
        return standings.places(self.game, self._now, self._forfeited)

    def view(self, seat: int | None, *, recall: bool = False) -> V:
        """Show the table to a seat, or for `None` to a spectator.

        Raises:
            InvalidSetup: If there is no such seat, or `recall` is no bool.
        """
        return self._told(self.game.view(self.state, seat, recall=recall))

    def update(self, seat: int | None, *, since: str | None = None) -> Update[A, V, E]:
        """Give all that a client needs: its view, the standings, and what it has missed.

        Args:
            seat: Who asks, or `None` for a spectator.
            since: The token of the client's last update. With none, or a stale one, the update has
                every move and no events.

        Raises:
            InvalidFormat: If the token is not text.
            InvalidSetup: If there is no such seat.
        """
        view, known = self.view(seat), self._find(since)
        moves = self._moves_after(known.step if known else 0)
        events = self._events_after(known.step) if known else ()
        scores = standings.scores(self.game, self._now)
        return Update(self.token, view, scores, self.places, moves, events)

    def frames(self, seat: int | None, *, since: str | None = None) -> tuple[Frame[V, E], ...]:
        """Give the events of `update`, each with the seat's view after it, to animate from.

        The last frame of a step has the seat's real view, with any tile that it has just peeked at.
        Once the bird is placed, no frame shows Hopp's opening look. Errors are as in `update`.
        """
        game, known = self.game, self._find(since) or self._now
        view, frames = game.view(known.state, seat), list[Frame[V, E]]()
        in_hindsight = game.INFO.in_hindsight or (lambda view, state: view)
        for moment in self._now.since(known.step):
            views = [view := game.advance(view, event) for event in moment.events[:-1]]
            view = self.view(seat) if moment is self._now else game.view(moment.state, seat)
            for event, after in zip(self.events_at(moment.step), [*views, view], strict=False):
                frames.append(Frame(moment.step, event, in_hindsight(after, self.state)))
        return tuple(frames)

    def open_view(self) -> V:
        """Show the finished game with all its cards, for a review.

        Raises:
            IllegalAction: With the code `not-over`. A referee has the game's own `open_view`.
            InvalidSetup: If the game has no `open_view`.
        """
        open_view = steps.optional(self.game, "open_view")
        if not self.outcome:
            raise refused(self.game, NOT_OVER)
        return cast(V, self._told(open_view(self.state)))

    def play(self, seat: int | None, action: A | str, token: str | None = None) -> Self:
        """Return the match after one action.

        Args:
            seat: Who acts. `None` is allowed so that `to_move` can be passed as it is, and is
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
        if self.to_move != self.state.to_move:
            raise refused(self.game, _FORFEITED)
        game, now = self.game, self._now
        steps.check_turn(game, now, seat)
        move = game.parse_action(action) if isinstance(action, str) else action
        now = now.then(game, move, *game.apply(now.state, move))
        return type(self)(self._setup, now, self._notes, self._forfeited)

    def withdraw(self, seat: int, token: str | None = None) -> Self:
        """Return the match after a player has left the table, which they may do on anyone's turn.

        The seat takes no more turns, cannot win and counts in no tie. The last seat left wins.

        Args:
            seat: Who leaves.
            token: The token of the match that the player was looking at.

        Raises:
            IllegalAction: With the code `stale-token`, `already-withdrawn` or `game-over`.
            InvalidFormat: If the token is not text.
            InvalidSetup: If there is no such seat, or the game has no `withdraw`.
        """
        seat = integer_in(seat, range(len(self.names)), "seat")
        self._check_token(token)
        return self._moved_to(steps.after_move(self.game, self._now, Withdrawal(seat)))

    def undo(self, steps: int = 1, *, keep_secrets: bool = True) -> Self:
        """Return the match as it was some actions ago.

        Args:
            steps: How many actions to take back.
            keep_secrets: In a dealt game, refuse to take back a flip, a peek, a deal or the end, or
                to show cards again that have since turned face down. At a real table `undo` only
                mends a slip, and is never refused for a secret.

        Raises:
            IllegalAction: With the code `nothing-to-undo` or `undo-reveals`.
            InvalidSetup: If `steps` is no count, or `keep_secrets` no bool.
        """
        step = self.step - conform(steps, int, "steps")
        if step < 0:
            raise refused(self.game, NOTHING_TO_UNDO)
        if self._has_secrets(keep_secrets):
            mending.check_undo(self.game, self._now.since(step))
        return self._moved_to(self._now.back_to(step)) if step < self.step else self

    def amend(self, step: int, action: A | Withdrawal | str, *, keep_secrets: bool = True) -> Self:
        """Return the match with one action replaced, and each later one played again by its seat.

        Args:
            step: The step that the wrong action led to. The first action has step 1.
            action: The right action, or its notation.
            keep_secrets: In a dealt game, refuse where `undo` back to before `step` would be
                refused, or where a card would turn up before the last step.

        Raises:
            IllegalAction: With the code `undo-reveals`, or if this action or a later one is
                refused, as `not-your-turn` for one. The error's `step` then says which.
            InvalidFormat: If the action cannot be read.
            InvalidSetup: If no action has this step, or `keep_secrets` is no bool.
        """
        if not self.step:
            raise InvalidSetup(mismatch("step", "that of an action, but none was played", step))
        step = integer_in(step, range(1, self.step + 1), "step")
        move = parse_move(self.game, action) if isinstance(action, str) else action
        played, careful = self._now.since(step - 1), self._has_secrets(keep_secrets)
        now = mending.amended(self.game, self._at(step - 1), played, move, careful)
        notes = moved_beside(self._notes, step - 1, played[0].action, move)
        return cast(Self, restored(self._setup, now, notes, self._forfeited))

    def with_options(self, options: O) -> Self:
        """Return the match under other house rules, with each action played again by its seat.

        Raises:
            IllegalAction: If an action is now refused. The error's `step` says which.
            InvalidSetup: If the options cannot be used. In a dealt game, also if they would deal
                or turn up other cards, or reopen the finished game.
        """
        setup, played = self._setup.with_options(options, self.state), self._now.since(0)
        now = mending.under_other_rules(self.game, first_moment(setup), played, not self.physical)
        return cast(Self, restored(setup, now, self._notes, self._forfeited))

    def rematch(self) -> Match[S, A, V, E, O]:
        """Begin a match with the same players and rules, on a fresh deal. The next seat starts."""
        options = self._setup.options
        if (first := keywords(options).get("first_seat")) is not None:
            options = attrs.evolve(options, first_seat=(first + 1) % len(self.names))
        return Match.start(self.game, self.names, options=options, physical=self.physical)

    def state_at(self, step: int) -> S:
        """Give the state after `step` actions.

        Raises:
            InvalidSetup: If there is no such step.
        """
        return self._at(step).state

    def events_at(self, step: int) -> tuple[E, ...]:
        """Give the events of the action that led to `step`. Step 0 has none.

        Raises:
            InvalidSetup: If there is no such step.
        """
        moment = self._at(step)
        return tuple(map(self._told, moment.events)) if moment is self._now else moment.events

    def step_of(self, token: str) -> int:
        """Give the step at which the match had this token.

        Raises:
            IllegalAction: With the code `stale-token`, if the token is from another match or from a
                step that was undone.
            InvalidFormat: If the token is not text.
        """
        if not (moment := self._find(conform(token, str, "token", InvalidFormat))):
            raise refused(self.game, STALE_TOKEN)
        return moment.step

    def events_since(self, token: str) -> tuple[E, ...]:
        """Give the events after the step that had this token. Errors are as in `step_of`."""
        return self._events_after(self.step_of(token))

    def _told(self, value: T) -> T:
        """Give a view or an event of the last step with the match's own outcome."""
        result = self._forfeited and self.outcome
        return cast(T, standings.retold(value, result)) if result else value

    def _has_secrets(self, keep_secrets: bool) -> bool:
        return conform(keep_secrets, bool, "keep_secrets") and not self.physical

    def _find(self, token: str | None) -> Moment[S, A, E] | None:
        token = conform(token, str | None, "token", InvalidFormat)
        return None if token is None else self._now.find(token)

    def _moved_to(self, now: Moment[S, A, E]) -> Self:
        return type(self)(self._setup, now, self._notes)

    def _check_token(self, token: str | None) -> None:
        if token is not None and conform(token, str, "token", InvalidFormat) != self.token:
            raise refused(self.game, STALE_TOKEN)

    def _at(self, step: int) -> Moment[S, A, E]:
        return self._now.back_to(integer_in(step, range(self.step + 1), "step"))

    def _events_after(self, step: int) -> tuple[E, ...]:
        return tuple([it for later in range(step, self.step) for it in self.events_at(later + 1)])

    def _moves_after(self, step: int) -> tuple[Played[A], ...]:
        game, moments = self.game, self._now.since(step)
        return tuple([Played(it.step, it.seat, in_public(game, it.action)) for it in moments])

    def __repr__(self) -> str:
        return f"<Match of {self._setup.game} for {list(self.names)} at step {self.step}>"

    def __reduce__(self) -> tuple[Callable[..., AnyMatch], tuple[object, ...]]:
        # Pickle would follow the linked history by recursion, and overflow on a long game.
        return replayed, (self._setup, list(map(str, self.actions)), self._notes, self._forfeited)


AnyMatch = Match[Any, Any, Any, Any, Any]
"""A match of whichever game, for annotations."""


def replayed(
    setup: Setup,
    moves: Iterable[str] = (),
    notes: tuple[Note, ...] = (),
    forfeited: Iterable[int] = (),
) -> AnyMatch:
    """Begin, and play stored moves. An `InvalidFormat` names the one that does not fit."""
    game, now = GAMES[setup.game], first_moment(setup)
    try:
        for move in moves:
            now = steps.after_move(game, now, parse_move(game, move))
    except HippoRulesError:
        with located(f"actions[{now.step}]"):
            raise
    return restored(setup, now, notes, forfeited)


def restored(
    setup: Setup, now: Moment[Any, Any, Any], notes: tuple[Note, ...], forfeited: Iterable[int]
) -> AnyMatch:
    """Make the match that has reached `now`, and in which these seats cannot win."""
    now, forfeited = standings.forfeiting(GAMES[setup.game], now, forfeited)
    return Match(setup, now, notes, forfeited)
