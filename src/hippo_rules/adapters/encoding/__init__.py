"""Actions as ids and views as arrays, the same in both adapters. It needs either one's extra."""

from functools import lru_cache

from hippo_rules.adapters.encoding.base import Encoding, Field
from hippo_rules.adapters.encoding.hamsters import HamstersEncoding
from hippo_rules.adapters.encoding.hopp import HoppEncoding
from hippo_rules.core.errors import InvalidSetup, mismatch
from hippo_rules.core.game import AnyGame
from hippo_rules.registry import find_game

__all__ = ["Encoding", "Field", "encoding_for"]

_ENCODINGS = {kind.game: lru_cache(maxsize=16)(kind) for kind in (HoppEncoding, HamstersEncoding)}


def encoding_for(game: str | AnyGame, players: int = 2, options: object = None) -> Encoding:
    """Give the encoding of a game, by name or module, for a number of players and house rules.

    Raises:
        InvalidSetup: If no such game can be set up, or it has no encoding.
    """
    game = find_game(game)
    if game.INFO.name not in _ENCODINGS:
        raise InvalidSetup(mismatch("game", "one of " + ", ".join(_ENCODINGS), game.INFO.name))
    # The engine is the judge of players and options.
    state = game.new_game(players, seed=0, options=options)
    return _ENCODINGS[game.INFO.name](state.players, state.options)
