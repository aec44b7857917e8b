"""Hypothesis strategies for any `Game`, with house rules for the library's two."""

import random
from typing import Any, cast

import attrs
from hypothesis import strategies as st

from hippo_rules import hamsters, hopp
from hippo_rules.core.checks import conform, integer_in
from hippo_rules.core.errors import HippoRulesError, InvalidSetup, mismatch
from hippo_rules.core.game import A, E, Game, O, S, V
from hippo_rules.core.shapes import Shape, keywords, shape_of, shapes_of
from hippo_rules.match import Match
from hippo_rules.registry import find_game

_SEEDS = st.integers(0, 2**256 - 1)
_NAMES = st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), min_size=1, max_size=12)
# Small numbers are where rules interact; the extremes are where limits break.
_SMALL_OR_EXTREME = st.integers(1, 4) | st.just(100)
_CHANCES_OF_LEAVING = st.sampled_from([0, 0, 0.01, 0.05, 0.25])  # At each step.


def options(game: Game[S, A, V, E, O] | str) -> st.SearchStrategy[O]:
    """Draw house rules that suit every player count. A game of your own gets only its defaults.

    Either of the first two seats starts. `matches` and `states` let every seat start.

    Raises:
        InvalidSetup: If there is no such game.
    """
    info = find_game(game).INFO
    drawn: dict[str, st.SearchStrategy[Any]] = {"hopp": _for_hopp(), "hamsters": _for_hamsters()}
    return _starting(st.just(info.options()) | drawn.get(info.name, st.nothing()), info.players[0])


def _starting(house_rules: st.SearchStrategy[Any], players: int) -> st.SearchStrategy[Any]:
    """Let any seat start, in a game that has the option."""

    def with_seat(drawn: Any, seat: int) -> Any:
        return attrs.evolve(drawn, first_seat=seat) if "first_seat" in keywords(drawn) else drawn

    return st.builds(with_seat, house_rules, st.integers(0, players - 1))


_any_options = options  # Below, an argument takes the name `options`.


def matches(
    game: Game[S, A, V, E, O] | str,
    *,
    players: int | None = None,
    options: st.SearchStrategy[O] | None = None,
    max_steps: int = 300,
    whole: bool = False,
    withdrawals: bool = True,
) -> st.SearchStrategy[Match[S, A, V, E, O]]:
    """Draw a match of random play, with awkward names, at any point from its deal to its end.

    Args:
        game: A game, or its name.
        players: How many play. By default it is drawn.
        options: A strategy for the house rules. By default they are `options(game)`, with any
            first seat.
        max_steps: Where to stop a game that has not ended.
        whole: Always play to the end, or to `max_steps`.
        withdrawals: Let seats withdraw in some matches, if the game has `withdraw`.

    Raises:
        InvalidSetup: Naming the argument that cannot be used.
    """
    found = find_game(game)
    conform(max_steps, int, "max_steps")
    may_leave = conform(withdrawals, bool, "withdrawals") and hasattr(found, "withdraw")
    counts = st.sampled_from(found.INFO.players)
    if players is not None:
        counts = st.just(integer_in(players, found.INFO.players, "players"))
    if not isinstance(options, st.SearchStrategy | None):
        raise InvalidSetup(mismatch("options", "a strategy, such as st.just(options)", options))

    @st.composite
    def played(draw: st.DrawFn) -> Match[S, A, V, E, O]:
        names = [draw(_NAMES.filter(str.strip)) for _ in range(draw(counts))]
        house_rules = _starting(_any_options(found), len(names)) if options is None else options
        match = Match.start(found, names, seed=draw(_SEEDS), options=draw(house_rules))
        # One drawn number picks all the moves: a draw for each would cost more than the game.
        chooser = random.Random(draw(st.integers(0, 2**32)))
        leaving = draw(_CHANCES_OF_LEAVING) if may_leave else 0
        while match.to_move is not None and match.step < max_steps:
            if leaving and chooser.random() < leaving:
                staying = [seat for seat in range(len(names)) if seat not in match.withdrawn]
                match = match.withdraw(chooser.choice(staying))
            else:
                action = chooser.choice(found.legal_actions(match.state))
                match = match.play(match.to_move, action)
        if whole:
            return match
        step = draw(st.integers(0, match.step) | st.just(match.step))
        return match.undo(match.step - step, keep_secrets=False)

    return played()


def states(
    game: Game[S, A, V, E, O] | str,
    *,
    players: int | None = None,
    options: st.SearchStrategy[O] | None = None,
    max_steps: int = 300,
    withdrawals: bool = True,
) -> st.SearchStrategy[S]:
    """Draw a reachable state, finished ones too. Arguments and errors are those of `matches`."""
    return matches(
        game, players=players, options=options, max_steps=max_steps, withdrawals=withdrawals
    ).map(lambda match: match.state)


def actions(game: Game[S, A, V, E, O] | str, state: S | None = None) -> st.SearchStrategy[A]:
    """Draw a legal action of an unfinished `state`. With no state, draw any well-formed action.

    Raises:
        InvalidSetup: If there is no such game, or the state is not one of it.
    """
    found = find_game(game)
    if state is not None:
        return st.sampled_from(found.legal_actions(state))
    return st.one_of([_values(shape_of(cast(type, kind))) for kind in found.INFO.actions])


def _values(shape: Shape) -> st.SearchStrategy[Any]:
    if shape.optional:
        return st.none() | _values(shape._replace(optional=False))
    if shape.kind is int:
        low, high = (shape.bounds.low, shape.bounds.high) if shape.bounds else (0, 9)
        return st.integers(low, min(high, low + 9)) | st.integers(low, high)
    if shape.form == "record":
        # No dealt game takes the name of a card.
        ours = issubclass(shape.kind, hopp.Action | hamsters.Action)
        shapes = shapes_of(shape.kind).items()
        fields = {name: _values(field) for name, field in shapes if not (ours and field.optional)}
        built = st.fixed_dictionaries(fields).map(lambda drawn: _built(shape.kind, drawn))
        return built.filter(lambda value: value is not None)
    if shape.form == "list":
        return st.lists(_values(shape.parts[0])).map(tuple)
    return st.from_type(shape.kind)


def _built(kind: type, fields: dict[str, Any]) -> Any:
    try:
        return kind(**fields)
    except (HippoRulesError, ValueError):  # The class has limits that its annotations do not show.
        return None


@st.composite
def _for_hopp(draw: st.DrawFn) -> hopp.Options:
    size = draw(st.integers(3, 26))
    return hopp.Options(
        circle_size=size,
        deck=tuple(draw(st.lists(st.integers(1, size - 1), min_size=size, max_size=size + 12))),
        penalty_cost=draw(st.just(0) | _SMALL_OR_EXTREME),
        reuse_cap=draw(st.just(0) | _SMALL_OR_EXTREME),
    )


@st.composite
def _for_hamsters(draw: st.DrawFn) -> hamsters.Options:
    size = draw(st.sampled_from([3, None, 5, 7, 9]))
    tiles = st.sampled_from([tile for tile in hamsters.Tile if tile is not hamsters.Tile.HIPPO])
    deck: dict[hamsters.Tile, int] = draw(st.dictionaries(tiles, st.integers(0, 20)))
    filler = draw(tiles)
    deck[filler] = deck.get(filler, 0) + max((size or 7) ** 2 - sum(deck.values()), 0)
    return hamsters.Options(
        deck=deck,
        pond_size=size,
        hippos_per_round=tuple(draw(st.lists(st.integers(0, 8), min_size=1, max_size=4))),
        hippos_to_end_round=draw(_SMALL_OR_EXTREME),
        peek_cost=draw(_SMALL_OR_EXTREME | st.none()),
        moves_per_turn=draw(st.integers(1, 3) | st.just(10)),
        leaving_is_a_move=draw(st.booleans()),
        tie_break=draw(st.sampled_from(["everyone", "leaders", "shared"])),
        tie_break_limit=draw(st.none() | st.integers(1, 3)),
    )
