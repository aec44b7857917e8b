"""Observations and information states, in the form that OpenSpiel asks of a Python game."""

import numpy as np
import pyspiel

from hippo_rules.adapters.encoding import Encoding
from hippo_rules.adapters.openspiel.states import SpielState
from hippo_rules.core.checks import integer_in
from hippo_rules.core.errors import InvalidSetup


class UnsupportedObservation(InvalidSetup, ValueError):
    """OpenSpiel's tools try each kind of observation, and take a `ValueError` for a no."""


class ViewObserver:
    """The table as it is now: a view, encoded. It is all zeros at a chance node."""

    def __init__(self, encoding: Encoding, private: bool, recall: bool) -> None:
        self._encoding, self._private, self._recall = encoding, private, recall
        self.tensor = np.zeros(encoding.observation_size, np.float32)
        self.dict = encoding.split(self.tensor)

    def set_from(self, state: SpielState, player: int) -> None:
        if state.is_chance_node():
            self.tensor.fill(0)
        else:
            view = state.view(player if self._private else None, recall=self._recall)
            self.tensor[:] = self._encoding.observation(view)

    def string_from(self, state: SpielState, player: int) -> str:
        """List each field's cells that are not 0, so that string and tensor tell the same."""
        # A scratch observer, because a caller may still be reading this one's tensor.
        scratch = ViewObserver(self._encoding, self._private, self._recall)
        scratch.set_from(state, player)
        return "\n".join(
            f"{name}:" + "".join(f" {at}={int(part.flat[at])}" for at in np.flatnonzero(part))
            for name, part in scratch.dict.items()
        )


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
) -> ViewObserver | HistoryObserver:
    """Make the observer for a seat or a spectator. No other kind matches a view."""
    if not kind.public_info or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
        raise UnsupportedObservation(
            "iig_obs_type: expected public_info with the private_info of one player or none, "
            f"got public_info={kind.public_info} and {kind.private_info}"
        )
    private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
    if kind.perfect_recall:
        return HistoryObserver(encoding, private)
    return ViewObserver(encoding, private, recall)
