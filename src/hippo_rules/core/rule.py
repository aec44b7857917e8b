"""A rule in words, and where each of its statements comes from."""

from enum import StrEnum
from functools import partial

import attrs


class Basis(StrEnum):
    """Where a statement comes from.

    Attributes:
        DESCRIPTION: The published description that the library implements.
        PUBLIC_PAGE: Another public page about the game.
        RULING: A decision of this library.
    """

    DESCRIPTION = "description"
    PUBLIC_PAGE = "public_page"
    RULING = "ruling"


@attrs.frozen
class Statement:
    """One thing that a rule says.

    Attributes:
        basis: Whether it is published or a ruling.
        text: The statement in English, for the default options.
    """

    basis: Basis
    text: str


@attrs.frozen
class Rule:
    """A rule in words.

    Attributes:
        id: Its lasting name, such as `hopp.flip-back`.
        title: A heading.
        statements: What it says, in reading order.
    """

    id: str
    title: str
    statements: tuple[Statement, ...]


described = partial(Statement, Basis.DESCRIPTION)
public = partial(Statement, Basis.PUBLIC_PAGE)
ruling = partial(Statement, Basis.RULING)


def rule(rule_id: str, title: str, *statements: Statement) -> Rule:
    """Write a rule down, statement by statement."""
    return Rule(rule_id, title, statements)
