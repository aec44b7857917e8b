"""The page that lists every theorem with its formula."""

import inspect

from docs.generator.markup import filled
from hippo_rules import GAMES
from hippo_rules.spec import Theorem
from hippo_rules.spec.index import THEORIES
from hippo_rules.spec.theory import Theory
from tests.spec.model_faults import FAULTS


def page() -> str:
    """Write the page."""
    return filled("theorems", "en", games="\n\n".join(map(_game, THEORIES.values())))


def _game(theory: Theory) -> str:
    sizes = ", ".join(map(str, theory.sizes))
    sections = [_section(theory, theorem) for theorem in theory.theorems.values()]
    return "\n\n".join([f"## {GAMES[theory.game].INFO.title}", f"Proved for {sizes}.", *sections])


def _section(theory: Theory, theorem: Theorem) -> str:
    kind = ""
    if theorem.function in theory.invariants:
        kind = " This is an invariant."
    elif theorem.function in theory.auxiliaries:
        kind = " This is an auxiliary invariant."
    source = inspect.getsource(theorem.function)
    return "\n\n".join(
        [
            f"### `{theorem.name}` {{ #{theorem.anchor} }}",
            theorem.words + kind,
            f"```py\n{source[source.index('def ') :]}```",
            f"It is refuted if {FAULTS[theorem.name].words}.",
        ]
    )
