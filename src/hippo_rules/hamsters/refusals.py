"""Every way in which Hamsters vs. Hippos refuses an action."""

from hippo_rules.core.refusals import Refusal

_TILE, _TURN, _PEEK = "hamsters.tile-action", "hamsters.turn", "hamsters.peek"
_MOVE, _FLIP, _EXIT = "hamsters.move", "hamsters.harvest", "hamsters.board-exit"
_SETUP = "hamsters.setup"

GAME_OVER = Refusal("game-over", "hamsters.scoring", "The game is over.")
NO_SUCH_PAD = Refusal("no-such-pad", _SETUP, "There is no pad {pad}: the pond ends at {last}.")

PAD_FLIPPED = Refusal("pad-flipped", _MOVE, "Pad {pad} is flipped, so nobody can enter it again.")
PAD_NOT_ON_EDGE = Refusal(
    "pad-not-on-edge", "hamsters.entry", "Pad {pad} is not on the edge, where you must enter."
)
PAD_NOT_ADJACENT = Refusal(
    "pad-not-adjacent", _MOVE, "Pad {pad} is not next to your hamster on {origin}."
)
NO_MOVES_LEFT = Refusal("no-moves-left", _TURN, "You have no move left: leave, or end your turn.")
CANNOT_PASS = Refusal("cannot-pass", _TURN, "You cannot end your turn before you have moved.")

NO_PAID_PEEK = Refusal("no-paid-peek", _PEEK, "In this game only a lookout lets you peek.")
PEEK_AFTER_MOVE = Refusal("peek-after-move", _PEEK, "You can only peek instead of moving.")
PEEK_TOO_DEAR = Refusal(
    "peek-too-dear", _PEEK, "Too few flowers: a peek costs {cost}, and you carry {carried}."
)
PEEK_FLIPPED = Refusal("peek-flipped", _PEEK, "Pad {pad} is flipped, so there is nothing to see.")

LEAVE_FROM_SHORE = Refusal("leave-from-shore", _EXIT, "Your hamster has not entered the pond yet.")
LEAVE_FROM_INNER_PAD = Refusal(
    "leave-from-inner-pad", _EXIT, "You can only leave from the edge, and {pad} is an inner pad."
)

MUST_SPRING = Refusal(
    "must-spring", "hamsters.forced-move", "The spring forces you to move to a neighbouring pad."
)
MUST_STEAL = Refusal("must-steal", _TILE, "First choose whom to steal a flower from.")
MUST_SHIFT = Refusal("must-shift", _TILE, "First choose a flower to shift.")
MUST_PEEK = Refusal("must-peek", _TILE, "First choose a pad to peek under.")

NO_STEAL_OFFERED = Refusal("no-steal-offered", _TILE, "Only a steal tile lets you steal.")
NO_SUCH_VICTIM = Refusal("no-such-victim", _TILE, "There is no {victim} in this game.")
STEAL_FROM_SELF = Refusal("steal-from-self", _TILE, "You cannot steal from yourself.")
NOTHING_TO_STEAL = Refusal("nothing-to-steal", _TILE, "{victim} carries no flower.")

NO_SHIFT_OFFERED = Refusal("no-shift-offered", _TILE, "Only a shift tile lets you shift a flower.")
NOTHING_TO_SHIFT = Refusal("nothing-to-shift", _TILE, "No flower lies on pad {pad}.")
SHIFT_TO_FLIPPED = Refusal(
    "shift-to-flipped", _TILE, "Pad {pad} is flipped, so no flower can go there."
)
SHIFT_NOT_ADJACENT = Refusal("shift-not-adjacent", _TILE, "Pad {pad} is not next to pad {origin}.")

ALREADY_WITHDRAWN = Refusal(
    "already-withdrawn", "hamsters.withdrawal", "{seat} has already withdrawn."
)

NOT_PHYSICAL = Refusal(
    "not-physical", _FLIP, "The library dealt these tiles, so they take no names."
)
NAME_NEEDED = Refusal(
    "name-needed", _FLIP, "Say what lies under the pad, as in: move {pad} = lotus"
)
NAME_DIFFERS = Refusal(
    "name-differs", _FLIP, "A peek under {pad} named another tile. If that was a slip, amend it."
)
NONE_LEFT = Refusal(
    "none-left",
    _SETUP,
    "No {tile} is left to turn up, as this round's deck has {count} in all. If a move or a peek "
    "named one by mistake, amend it. If your box differs, count its tiles in the options deck and "
    "hippos_per_round.",
)

REFUSALS = tuple(value for value in list(globals().values()) if isinstance(value, Refusal))
