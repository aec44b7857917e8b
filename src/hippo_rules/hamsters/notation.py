"""Read the notation of Hamsters vs. Hippos."""

from hippo_rules.core.notation import PLAYER, Form, Word, letter_index, parse
from hippo_rules.hamsters.actions import Action, EndTurn, Leave, Move, Peek, Shift, Steal
from hippo_rules.hamsters.board import Pad

_PAD = Word(r"[a-z]\s*[1-9][0-9]?", lambda text: Pad(int(text[1:]) - 1, letter_index(text[0])))
_TILE = Word(r"\w+(?:[ -]lotus)?", lambda text: text.replace(" ", "_").replace("-", "_"))
_FORMS: dict[str, Form[Action]] = {
    "move": Form("move b1", Move, (_PAD,), _TILE),
    "peek": Form("peek c3", Peek, (_PAD,), _TILE),
    "leave": Form("leave", Leave),
    "end": Form("end", EndTurn),
    "steal": Form("steal p2", Steal, (PLAYER,)),
    "shift": Form("shift b2 b1", Shift, (_PAD, _PAD)),
}


def parse_action(text: str) -> Action:
    """Read `move b1`, `peek c3`, `leave`, `end`, `steal p2` or `shift b2 b1`.

    Letter case and spacing do not matter. In a physical game a move or a peek can name its tile,
    as in `move b1 = lotus`.

    Raises:
        InvalidFormat: If the text is no action. Whether it is legal is for `explain` to say.
    """
    return parse(text, _FORMS)
