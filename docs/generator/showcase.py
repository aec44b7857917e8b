"""The two pictures of the README. They are committed: `python -m docs.generator.showcase`."""

from docs.generator.examples import NAMES
from docs.generator.sources import ROOT
from hippo_rules import Match, render

_HOPP = """
    bird s, reveal g, reveal s, reveal b, reveal i, reveal k, reveal m, reveal f, reveal k,
    reveal d, reveal c, reveal o, reveal l, reveal n, reveal g, reveal g
"""
_HAMSTERS = """
    move e3, move d4, move c5, leave, move e1, move d2, shift b4 b5, move a2, shift c4 b4, move b1,
    end, move a3, move b1, move a1, leave, move a2, move b2, move b5, move c5, end, move e1,
    move d2, shift c4 d3, peek b3, peek a5, peek e2, move c3
"""
_GAMES = {"hopp": (3564, _HOPP), "hamsters": (17811, _HAMSTERS)}


def pictures() -> dict[str, str]:
    """Give each picture by its path in the checkout."""
    return {f"docs/images/{game}.svg": picture(game, "en") for game in _GAMES}


def picture(game: str, lang: str) -> str:
    """Draw a game for four in full swing."""
    seed, moves = _GAMES[game]
    match = Match.start(game, NAMES[:4], seed=seed)
    for move in moves.split(","):
        match = match.play(match.state.to_move, move)
    view, last = match.view(match.state.to_move), match.events_at(match.step)
    return render.svg(view, match.names, lang=lang, legal=game == "hamsters", last=last) + "\n"


if __name__ == "__main__":
    for path, svg in pictures().items():
        (ROOT / path).write_text(svg, encoding="utf-8")
