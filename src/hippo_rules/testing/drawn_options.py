"""Strategies for each built-in game's options, whose fields depend on each other."""

from typing import Any

from hypothesis import strategies as st

from hippo_rules import hamsters, hopp

# Small numbers are where rules interact; the extremes are where limits break.
_SMALL_OR_EXTREME = st.integers(1, 4) | st.just(100)


@st.composite
def _hopp_options(draw: st.DrawFn) -> hopp.Options:
    size = draw(st.integers(3, 26))
    return hopp.Options(
        circle_size=size,
        deck=tuple(draw(st.lists(st.integers(1, size - 1), min_size=size, max_size=size + 12))),
        penalty_cost=draw(st.just(0) | _SMALL_OR_EXTREME),
        reuse_cap=draw(st.just(0) | _SMALL_OR_EXTREME),
    )


@st.composite
def _hamsters_options(draw: st.DrawFn) -> hamsters.Options:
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


HOUSE_RULES: dict[str, st.SearchStrategy[Any]] = {
    "hopp": _hopp_options(),
    "hamsters": _hamsters_options(),
}
