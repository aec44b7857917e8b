"""Observations and information states, in the form that OpenSpiel asks of a Python game."""

import attrs
import numpy as np
import pyspiel
from numpy.typing import NDArray

from hippo_rules.adapters.encoding import Encoding
from hippo_rules.adapters.openspiel.states import SpielState
from hippo_rules.core.checks import integer_in


class ViewObserver:
    """The table as it is now: a view, encoded. It is all zeros at a chance node."""

    def __init__(self, encoding: Encoding, *, public: bool, private: bool, recall: bool) -> None:
        self._encoding, self._recall = encoding, recall
        self._public, self._private = public, private
        self.tensor = np.zeros(encoding.observation_size, np.float32)
        self.dict = encoding.split(self.tensor)

    def set_from(self, state: SpielState, player: int) -> None:
        self.tensor[:] = self._observation(state, player)

    def string_from(self, state: SpielState, player: int) -> str:
        """List each field's cells that are not 0, so that string and tensor tell the same."""
        return "\n".join(
            f"{name}:" + "".join(f" {at}={int(part.flat[at])}" for at in np.flatnonzero(part))
            for name, part in self._encoding.split(self._observation(state, player)).items()
        )

    def _observation(self, state: SpielState, player: int) -> NDArray[np.float32]:
        if state.is_chance_node():
            return np.zeros_like(self.tensor)
        encode, recall = self._encoding.observation, self._recall
        observation = encode(state.view(player if self._private else None, recall=recall))
        if not self._public:
            # What is private is what a spectator in the same chair would lack.
            observation -= encode(attrs.evolve(state.view(None, recall=recall), seat=player))
        return observation


class HistoryObserver:
    """All that a seat has seen since the start, as a string. It has no tensor."""

    tensor = None

    def __init__(self, encoding: Encoding, private: bool) -> None:
        self._seats, self._private = range(encoding.players), private
        self.dict: dict[str, object] = {}

    def set_from(self, state: SpielState, player: int) -> None:
        """Do nothing, for want of a tensor. OpenSpiel calls it all the same."""

    def string_from(self, state: SpielState, player: int) -> str:
        seat = integer_in(player, self._seats, "player") if self._private else None
        return state._history.told_to(seat)


def make_observer(
    encoding: Encoding, kind: pyspiel.IIGObservationType, recall: bool
) -> ViewObserver | HistoryObserver | None:
    """Make an observer, or give `None` for a kind that no view or history of one seat matches."""
    if kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
        return None
    public, private = kind.public_info, kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
    if kind.perfect_recall:
        return HistoryObserver(encoding, private) if public else None
    if public or private:
        return ViewObserver(encoding, public=public, private=private, recall=recall)
    return None
