"""Read the notation of Hippo Hopp."""

from hippo_rules.core.notation import PLAYER, Form, Word, letter_index, parse
from hippo_rules.hopp.actions import Action, PlaceBird, ReusePenalty, Reveal

_SLOT = Word("[a-z]", letter_index)
_VALUE = Word("[1-9][0-9]?", int)
_FORMS: dict[str, Form[Action]] = {
    "bird": Form("bird a", PlaceBird, (_SLOT,)),
    "reveal": Form("reveal e", Reveal, (_SLOT,), _VALUE),
    "reuse": Form("reuse p2 5", ReusePenalty, (PLAYER, _VALUE)),
}


def parse_action(text: str) -> Action:
    """Read `bird a`, `reveal e` or `reuse p2 5`, in any letter case and spacing.

    In a physical game a reveal can name its card, as in `reveal e = 4`.

    Raises:
        InvalidFormat: If the text is no action. Whether it is legal is for `explain` to say.
    """
    return parse(text, _FORMS)
