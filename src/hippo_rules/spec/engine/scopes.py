"""At which sizes, and for how many players, the engines are proved."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence

import attrs

from hippo_rules.spec.catalogue import THEORIES
from hippo_rules.spec.engine.duties import Subject
from hippo_rules.spec.engine.hamsters.duties import HamstersSubject
from hippo_rules.spec.engine.hopp.duties import HoppSubject
from hippo_rules.spec.hamsters.variables import Size as Pond
from hippo_rules.spec.hopp.variables import Size as Cards

_SUBJECTS: Mapping[str, type[Subject]] = {"hopp": HoppSubject, "hamsters": HamstersSubject}


@attrs.frozen
class Scope:
    """A game at one size, for some numbers of players."""

    game: str
    size: Hashable
    players: Sequence[int]

    def __str__(self) -> str:
        fewest, most = self.players[0], self.players[-1]
        return f"{self.size}, {fewest if fewest == most else f'{fewest} to {most}'} players"

    def subjects(self) -> list[Subject]:
        """Give the engine beside its model, for each number of players."""
        model = THEORIES[self.game].model(self.size)
        return [_SUBJECTS[self.game](model, players) for players in self.players]


USUAL = (Scope("hopp", Cards(), range(2, 5)), Scope("hamsters", Pond(5), range(2, 5)))
LARGE = Scope("hamsters", Pond(7), range(5, 7))
SMALL = {"hopp": Scope("hopp", Cards(5, 2, 4), [2]), "hamsters": Scope("hamsters", Pond(3), [2])}
"""Where the planted faults are looked for."""
