"""The refusals that a match adds to those of its game."""

from hippo_rules.core.refusals import Refusal

# A violation takes its rule id from the game: the one that says whose turn it is.
NOT_YOUR_TURN = Refusal("not-your-turn", "", "It is the turn of {to_move}, not of {seat}.")
STALE_TOKEN = Refusal("stale-token", "", "The game has changed since you last saw it.")
NOTHING_TO_UNDO = Refusal("nothing-to-undo", "", "There is no move to take back.")
UNDO_REVEALS = Refusal(
    "undo-reveals", "", "That move showed something hidden, so it cannot be taken back."
)
ALREADY_RESIGNED = Refusal("already-resigned", "", "{seat} has already resigned.")
# For a game that a resignation has ended. It is the code that the games have themselves.
GAME_OVER = Refusal("game-over", "", "The game is over.")

REFUSALS = (NOT_YOUR_TURN, STALE_TOKEN, NOTHING_TO_UNDO, UNDO_REVEALS, ALREADY_RESIGNED)
