"""Rules of thumb for Hamsters vs. Hippos."""

from collections.abc import Callable

import attrs

from hippo_rules.hamsters import EndTurn, Leave, Move, View, hippo_odds


def rate(view: View) -> list[float]:
    """Rate each legal action by the flowers that it is expected to gain."""
    assert view.to_move is not None
    carried, last = view.hamsters[view.to_move].carried, view.pond_size - 1
    ratings = []
    for action in view.legal_actions:
        if isinstance(action, Move):
            pad = action.pad
            depth = min(pad.row, pad.column, last - pad.row, last - pad.column)
            risk = float(hippo_odds(view, pad)) * (carried + 1) * (1 + 2 * depth)
            ratings.append(0.5 + view.flowers[pad.row][pad.column] - risk - 0.2 * carried * depth)
        else:
            ratings.append(
                {Leave: 0.0 if carried > 3 else -1.0, EndTurn: -0.5}.get(type(action), -9.0)
            )
    return ratings


def forget(view: View, remembers: Callable[[], bool]) -> View:
    """Hide the peeked tiles that do not come to mind."""
    tiles = [
        [tile if up or (tile and remembers()) else None for tile, up in zip(*rows, strict=True)]
        for rows in zip(view.tiles, view.face_up, strict=True)
    ]
    return attrs.evolve(view, tiles=tiles)
