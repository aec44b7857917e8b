"""Show a view of either game as text or as a picture."""

from collections.abc import Sequence

from hippo_rules import hamsters, hopp
from hippo_rules.core.checks import conform
from hippo_rules.core.errors import InvalidFormat, InvalidSetup, mismatch
from hippo_rules.render import hamsters_picture, hopp_picture, text_boards
from hippo_rules.render.wording import Wording, encoding_of


def text(
    view: hopp.View | hamsters.View,
    names: Sequence[str] | None = None,
    lang: str = "en",
    *,
    ascii_only: bool = False,
) -> str:
    """Draw the table for a terminal, without colour and without a final newline.

    Args:
        view: A view of either game, also one from `advance`.
        names: One name for each seat. Without them, seat 0 is `Player 1`.
        lang: One of `LANGUAGES`, or a tag such as `de-DE` or `fr_FR.UTF-8`.
        ascii_only: Use no character beyond ASCII, in names and words too.

    Raises:
        InvalidSetup: Naming the argument that cannot be used.
    """
    return text_boards.board(view, _wording(view, names, lang, ascii_only))


def svg(
    view: hopp.View | hamsters.View,
    names: Sequence[str] | None = None,
    lang: str = "en",
    *,
    legal: bool = False,
    last: Sequence[hopp.Event | hamsters.Event] = (),
) -> str:
    """Draw the table as an SVG document, which is also safe to put straight into a page.

    Each card has an attribute like `data-slot="e"`, each pad one like `data-pad="b1"`, and each
    player's panel one like `data-player="p2"`.

    Args:
        view: A view of either game, also one from `advance`.
        names: One name for each seat. Without them, seat 0 is `Player 1`.
        lang: One of `LANGUAGES`, or a tag such as `de-DE` or `fr_FR.UTF-8`.
        legal: Mark what the view's legal actions aim at, and list them there in `data-actions`.
        last: The events of the action that led to this view, to mark what it did.

    Raises:
        InvalidSetup: Naming the argument that cannot be used.
        InvalidFormat: If `last` holds anything but events of the view's game.
    """
    words = _wording(view, names, lang)
    marked = conform(legal, bool, "legal")
    if isinstance(view, hopp.View):
        hops = conform(last, tuple[hopp.Event, ...], "last", InvalidFormat)
        return hopp_picture.picture(view, words, view.legal_actions if marked else (), hops)
    moves = conform(last, tuple[hamsters.Event, ...], "last", InvalidFormat)
    return hamsters_picture.picture(view, words, view.legal_actions if marked else (), moves)


def _wording(
    view: object, names: Sequence[str] | None, lang: str, ascii_only: bool = False
) -> Wording:
    if not isinstance(view, hopp.View | hamsters.View):
        raise InvalidSetup(mismatch("view", "hopp.View or hamsters.View", view))
    words = Wording(names, lang, encoding_of(ascii_only))
    if names is not None and len(words.names) != view.players:
        raise InvalidSetup(mismatch("names", f"{view.players} names", names))
    return words
