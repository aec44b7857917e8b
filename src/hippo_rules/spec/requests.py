"""The models at the size of a user's options: their theorems, and positions made to order."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from typing import Any, Literal, NamedTuple
from unittest.mock import patch

import attrs
import z3

from hippo_rules.core.checks import conform
from hippo_rules.core.errors import InvalidSetup, mismatch
from hippo_rules.core.game import AnyGame
from hippo_rules.registry import find_game
from hippo_rules.spec import proofs
from hippo_rules.spec.engine.checking import DEALT
from hippo_rules.spec.engine.obligations import Subject
from hippo_rules.spec.engine.replay import case_of
from hippo_rules.spec.index import THEORIES
from hippo_rules.spec.solver import Undecided, solve
from hippo_rules.spec.symbolic.operators import equal
from hippo_rules.spec.terms import same
from hippo_rules.spec.theory import wording


@attrs.frozen
class Proof:
    """What came of trying to prove one theorem at one size.

    Attributes:
        name: The theorem's name, such as `hopp.length_bounded`.
        words: What it says at this size.
        size: The size, such as `12 + 6 cards` or `9x9`.
        verdict: `"proved"`, `"failed"`, or `"undecided"` if the solver gave up.
        reason: Why it is not proved, with a counterexample if there is one. Else it is empty.
    """

    name: str
    words: str
    size: str
    verdict: Literal["proved", "failed", "undecided"]
    reason: str = ""


class Position(NamedTuple):
    """A valid state, and an action that is legal in it.

    Attributes:
        state: The game's `State`.
        action: One of the game's actions, or a `Withdrawal`.
    """

    state: Any
    action: Any


def prove(game: str | AnyGame, *, options: Any = None) -> tuple[Proof, ...]:
    """Prove a game's theorems at the size of some house rules.

    Only the size is taken from the options: the circle, pile and highest card, or the pond. Each
    proof covers every deck of that size and every value of the other options.

    Args:
        game: `"hopp"` or `"hamsters"`, or the game's module.
        options: The game's `Options`. By default the rules of the reference.

    Returns:
        A result for each theorem. If the pond depends on the number of players, one for each pond.

    Raises:
        InvalidSetup: If the game has no spec, or the options are not its own.
    """
    return tuple(each_proof(game, options))


def each_proof(game: str | AnyGame, options: Any) -> Iterator[Proof]:
    """Yield the results of `prove` one by one, each as soon as it is known."""
    kind = _subject_class(game)
    info, sizes = kind.game.INFO, list[Hashable]()
    options = conform(info.options() if options is None else options, info.options, "options")
    for players in info.players:
        with suppress(InvalidSetup):  # A deck may be too small for the pond of five players.
            sizes.append(kind.mapping.size(kind.game.new_game(players, seed=0, options=options)))
    if not sizes:
        kind.game.new_game(info.players[-1], seed=0, options=options)

    theory = THEORIES[info.name]
    for size in dict.fromkeys(sizes):
        missing = None
        for name, theorem in theory.theorems.items():
            proof = Proof(name, wording(theorem.function, size), str(size), "proved")
            try:
                if missing:
                    raise Undecided(f"it assumes {missing}, which is not proved")
                proofs.prove(theorem.claims(theory.model(size)), theory.model(size))
            except proofs.NotProved as error:
                proof = attrs.evolve(proof, verdict="failed", reason=str(error))
            except Undecided as error:
                proof = attrs.evolve(proof, verdict="undecided", reason=str(error))
            if proof.verdict != "proved" and theorem.function in theory.invariants:
                missing = missing or name
            yield proof


def find_position(
    game: str | AnyGame,
    wanted: Callable[[Any], Any],
    *,
    players: int,
    options: Any = None,
    withdrawals: bool = True,
) -> Position | None:
    """Find a state and a legal action with a wanted property, and check them on the engine.

    The state is a valid one, which need not be one that play from a new game can reach. If the
    action deals a round, the state has that pond arranged.

    Args:
        game: `"hopp"` or `"hamsters"`, or the game's module.
        wanted: Takes the variables of a step, and gives a Z3 condition or a list of them.
        players: The number of seats.
        options: The game's `Options`. By default the rules of the reference.
        withdrawals: Whether seats may have withdrawn, and the step may be a withdrawal. A position
            without any is preferred.

    Returns:
        The position, or `None` if it is proved that there is none.

    Raises:
        InvalidSetup: Naming the argument that cannot be used.
        Undecided: If the solver gives up.
    """
    kind = _subject_class(game)
    fresh = kind.game.new_game(players, seed=0, options=options)
    model = THEORIES[fresh.game].model(kind.mapping.size(fresh))
    subject, s = kind(model, fresh.players), model.step
    asked = [*_house_rules(subject, fresh.options), *_conditions(wanted, s)]
    asked += [model.valid, model.steps, model.chance]
    conform(withdrawals, bool, "withdrawals")
    solution = solve(*asked, same(s.after.withdrawn, False))
    if solution is None and withdrawals:
        solution = solve(*asked)
    if solution is None:
        return None
    case = case_of(subject, solution)
    if disagreement := next(case.disagreements(), None):
        raise AssertionError(f"the engine departs from its spec: {disagreement}")
    return Position(case.state, case.action)


def _subject_class(game: str | AnyGame) -> type[Subject]:
    if (name := find_game(game).INFO.name) not in DEALT:
        raise InvalidSetup(mismatch("game", f"a game with a spec: {' or '.join(DEALT)}", name))
    return DEALT[name]


def _house_rules(subject: Subject, options: Any) -> Iterator[z3.BoolRef]:
    """Say that the model has the subject's number of players, and these options."""
    mapped, copies = subject.mapping.options(run := subject.inspection()), Counter(options.deck)
    mapped.fields["deck"] = options.deck
    yield z3.And(subject.s.options.players == subject.players, equal(run, mapped, options))
    yield from (count == copies[card] for card, count in subject.deck.items())


def _conditions(wanted: Callable[[Any], Any], step: Any) -> list[z3.BoolRef]:
    expected = "a function that gives Z3 conditions"

    def refuse(condition: z3.BoolRef) -> bool:
        joined = f"{expected}, joined by z3.And, z3.Or or z3.Not"
        raise InvalidSetup(mismatch("wanted", joined, "Python's and, or, not or if"))

    # Z3 takes an equation for false, so that `s.passed == 1 and s.safe` would lose its second half.
    with patch.object(z3.BoolRef, "__bool__", refuse):
        given = wanted(step) if callable(wanted) else wanted
    conditions = list(given) if isinstance(given, list | tuple) else [given]
    if not all(isinstance(condition, z3.BoolRef) for condition in conditions):
        raise InvalidSetup(mismatch("wanted", expected, given))
    return conditions
