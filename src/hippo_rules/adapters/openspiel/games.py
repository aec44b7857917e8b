"""The two OpenSpiel games, with the house rules as their parameters.

A parameter is an integer, a bool or a string. It must also survive in a game string, where a comma
ends a value and bare digits are an integer. So a list is written `[1 2 3]`, a mapping
`[blank:11 lotus:9]`, and `None` is 0.
"""

from collections.abc import Mapping
from typing import Any, ClassVar, NoReturn, Self

import attrs
import pyspiel

from hippo_rules import hamsters, hopp
from hippo_rules.adapters.encoding import encoding_for
from hippo_rules.adapters.openspiel import states
from hippo_rules.adapters.openspiel.dealers import Dealer, HamstersDealer, HoppDealer
from hippo_rules.adapters.openspiel.history import new_round
from hippo_rules.adapters.openspiel.states import SpielState
from hippo_rules.core.checks import conform
from hippo_rules.core.errors import InvalidFormat, InvalidSetup, mismatch
from hippo_rules.core.game import AnyGame
from hippo_rules.core.shapes import keywords, shapes_of
from hippo_rules.storage import spelling

Parameters = dict[str, int | bool | str]

_TIE_BREAK_LIMIT = 10


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """A `pyspiel.Game` of either game, as `load_game` and `pyspiel.load_game` give it.

    Attributes:
        encoding: Its action ids and the fields of its observations.
    """

    _short_name: ClassVar[str]
    _engine: Any
    _dealer_class: ClassVar[type[Dealer]]

    def __init__(self, params: Parameters | None = None) -> None:
        params = self._default_parameters() | (params or {})
        options = _to_options(params, self._engine.INFO.options)
        if options != _bounded(options):
            expected = "1 to 10000, because OpenSpiel needs a bound on a game's length"
            raise InvalidSetup(mismatch("tie_break_limit", expected, params["tie_break_limit"]))
        self.encoding = encoding = encoding_for(self._engine, int(params["players"]), options)
        self._recall = bool(params["recall"])
        dealer = self._dealer_class(encoding)
        self._start = new_round(dealer)
        info = pyspiel.GameInfo(
            num_distinct_actions=encoding.action_count,
            max_chance_outcomes=len(dealer.faces),
            num_players=encoding.players,
            min_utility=-1 / (encoding.players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=dealer.most_rounds * dealer.most_actions,
        )
        super().__init__(self._game_type(), info, params)

    def new_initial_state(self) -> SpielState:
        return SpielState(self, self._start)

    def max_chance_nodes_in_history(self) -> int:
        return self._start.dealer.most_rounds * self._start.dealer.places

    def information_state_tensor_shape(self) -> NoReturn:
        """Raise `InvalidSetup`, because information states have no tensor."""
        raise InvalidSetup(states.NO_TENSOR)

    information_state_tensor_size = information_state_tensor_shape
    """Raises `InvalidSetup` too."""

    def make_py_observer(
        self, iig_obs_type: Any = None, params: Mapping[str, object] | None = None
    ) -> states.ViewObserver | states.HistoryObserver | None:
        if isinstance(iig_obs_type, Mapping):  # Without a type, C++ passes the parameters first.
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise InvalidSetup(mismatch("params", "none", params))
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        return states.make_observer(self.encoding, kind, self._recall)

    def __reduce__(self) -> tuple[type[Self], tuple[Parameters]]:
        # OpenSpiel's own pickling restores only the C++ half of a game.
        return type(self), (self.get_parameters(),)

    @classmethod
    def _default_parameters(cls) -> Parameters:
        options = _bounded(cls._engine.INFO.options())
        return {"players": 2, "recall": True, **_to_parameters(options)}

    @classmethod
    def _game_type(cls) -> pyspiel.GameType:
        info = cls._engine.INFO
        return pyspiel.GameType(
            short_name=cls._short_name,
            long_name=info.title,
            dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
            chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
            information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
            utility=pyspiel.GameType.Utility.ZERO_SUM,
            reward_model=pyspiel.GameType.RewardModel.TERMINAL,
            max_num_players=info.players[-1],
            min_num_players=info.players[0],
            provides_information_state_string=True,
            provides_information_state_tensor=False,
            provides_observation_string=True,
            provides_observation_tensor=True,
            parameter_specification=cls._default_parameters(),
        )


class HoppGame(SpielGame):
    """Hippo Hopp."""

    _short_name = "hippo_hopp"
    _engine = hopp
    _dealer_class = HoppDealer


class HamstersGame(SpielGame):
    """Hamsters vs. Hippos, with a limit on its tie-breaks."""

    _short_name = "hamsters_vs_hippos"
    _engine = hamsters
    _dealer_class = HamstersDealer


_CLASSES: dict[str, type[SpielGame]] = {"hopp": HoppGame, "hamsters": HamstersGame}


def load_game(
    game: str | AnyGame, players: int = 2, *, options: object = None, recall: bool = True
) -> SpielGame:
    """Load a game as `pyspiel.load_game` does, but from this library's names and `Options`.

    Args:
        game: `"hopp"` or `"hamsters"`, or the module.
        players: The number of seats.
        options: House rules. A `tie_break_limit` of `None` becomes 10, because OpenSpiel needs a
            bound on a game's length.
        recall: Whether Hopp's observations hold the face-down cards that were once shown.

    Raises:
        InvalidSetup: Naming the argument that cannot be used.
    """
    encoding = encoding_for(game, players, options)
    game_class = _CLASSES[encoding.game]
    table = {"players": encoding.players, "recall": conform(recall, bool, "recall")}
    return game_class(table | _to_parameters(_bounded(encoding.options)))


def _bounded(options: Any) -> Any:
    """Give options under which a game's length has a bound."""
    endless = isinstance(options, hamsters.Options) and not options.tie_break_limit
    return attrs.evolve(options, tie_break_limit=_TIE_BREAK_LIMIT) if endless else options


def _to_parameters(options: Any) -> Parameters:
    """Write each field of a game's options as a parameter."""
    return {name: _written(value) for name, value in keywords(options).items()}


def _to_options(parameters: Parameters, kind: type) -> Any:
    """Read options of the class `kind`, or raise `InvalidSetup`."""
    values: dict[str, object] = {}
    for name, shape in shapes_of(kind).items():
        given = parameters[name]
        try:
            words = spelling.read([str(given)], shape) if shape.parts else given
        except InvalidFormat as error:
            raise InvalidSetup(f"{name}: {error}") from error
        values[name] = None if given == 0 and shape.optional else words
    return kind(**values)


def _written(value: Any) -> int | bool | str:
    if isinstance(value, tuple):
        return "[" + " ".join(map(str, value)) + "]"
    if isinstance(value, Mapping):
        return _written(tuple(f"{key}:{count}" for key, count in value.items()))
    return 0 if value is None else value


for _class in _CLASSES.values():
    pyspiel.register_game(_class._game_type(), _class)
