"""Every way in which Hippo Hopp refuses an action."""

from hippo_rules.core.refusals import Refusal

_LOOK, _REVEAL, _REUSE = "hopp.memorise", "hopp.reveal", "hopp.penalty-reuse"

GAME_OVER = Refusal("game-over", "hopp.game-end", "The game is over.")
BIRD_NOT_PLACED = Refusal("bird-not-placed", _LOOK, "The bird must be placed before the first hop.")
BIRD_ALREADY_PLACED = Refusal("bird-already-placed", _LOOK, "The bird is already on the circle.")
NO_SUCH_SLOT = Refusal(
    "no-such-slot", "hopp.setup", "There is no slot {slot}: the circle ends at {last}."
)
CARD_FACE_UP = Refusal("card-face-up", _REVEAL, "The card on {slot} is already face up.")
NO_SUCH_OWNER = Refusal("no-such-owner", _REUSE, "There is no {owner} in this game.")
OWN_PENALTY = Refusal("own-penalty", _REUSE, "You cannot reuse a penalty card of your own.")
PENALTY_NOT_HELD = Refusal(
    "penalty-not-held", _REUSE, "{owner} holds no penalty card of value {value}."
)

ALREADY_WITHDRAWN = Refusal("already-withdrawn", "hopp.withdrawal", "{seat} has already withdrawn.")

NOT_PHYSICAL = Refusal(
    "not-physical", _REVEAL, "The library dealt these cards, so they take no names."
)
NAME_NEEDED = Refusal("name-needed", _REVEAL, "Say what the card shows, as in: reveal {slot} = 4")
NAME_DIFFERS = Refusal(
    "name-differs",
    _REVEAL,
    "The card on {slot} had another value when it was last turned up. If that was a slip, "
    "amend it.",
)
NONE_LEFT = Refusal(
    "none-left",
    "hopp.setup",
    "No {value} is left to turn up, as the deck has {count} in all. If your box differs, list its "
    "cards in the option deck.",
)

REFUSALS = tuple(value for value in list(globals().values()) if isinstance(value, Refusal))
