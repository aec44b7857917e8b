"""The tables at which the adapters are tested: the fewest and most players, and house rules."""

import pytest

from hippo_rules import hamsters, hopp

SMALL_HOPP = hopp.Options(deck=(1, 1, 1, 3, 3, 4, 4, 4), circle_size=5, reuse_cap=1)
SMALL_POND = hamsters.Options(
    deck={"star_lotus": 4, "lookout": 3, "steal": 2, "shift": 2, "spring": 1},
    pond_size=3,
    hippos_per_round=(0, 2),
    hippos_to_end_round=2,
    peek_cost=1,
    moves_per_turn=3,
    leaving_is_a_move=True,
    tie_break="leaders",
    tie_break_limit=2,
)
# Hamsters that leave at once bank nothing here, and so stay tied for ever.
BLANK_POND = hamsters.Options(deck={"blank": 25}, hippos_per_round=(0,), peek_cost=None)

TABLES = {
    "hopp-2": (hopp, 2, None),
    "hopp-4": (hopp, 4, hopp.Options(first_seat=3)),
    "hopp-house": (hopp, 3, SMALL_HOPP),
    "hamsters-2": (hamsters, 2, None),
    "hamsters-6": (hamsters, 6, hamsters.Options(first_seat=4)),
    "hamsters-house": (hamsters, 3, SMALL_POND),
}

every_table = pytest.mark.parametrize(
    ("game", "players", "options"), TABLES.values(), ids=list(TABLES)
)
