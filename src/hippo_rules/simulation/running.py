"""Cut a simulation into batches, run them anywhere, and add them up."""

import inspect
import pickle
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from queue import Empty, SimpleQueue
from types import ModuleType
from typing import Annotated, Any

from hippo_rules.bots import BotFactory, create
from hippo_rules.core import chance
from hippo_rules.core.checks import conform
from hippo_rules.core.errors import InvalidSetup, mismatch
from hippo_rules.core.game import AnyGame, withdrawn
from hippo_rules.core.shapes import Between, Positive
from hippo_rules.registry import find_game
from hippo_rules.simulation.batches import Plan, Totals, play_batch
from hippo_rules.simulation.report import Report, build_report

# Enough batches to keep workers busy to the end, and none so long that progress seems to stall.
_BATCHES_WANTED = 100
_LARGEST_BATCH = 200
_MOST_IN_FLIGHT = 256


def simulate(
    game: str | AnyGame,
    bots: Sequence[str | BotFactory],
    *,
    games: int = 1000,
    seed: int | None = None,
    options: Any = None,
    executor: Executor | None = None,
    max_steps: int = 10_000,
    progress: Callable[[int, int], object] | None = None,
    position: Any = None,
) -> Report:
    """Play games between bots, which change seats from game to game.

    The report depends on the arguments alone, and not on the executor, unless a bot has a budget
    in seconds.

    Args:
        game: A game or its name.
        bots: One for each player: a name such as `"greedy"` or `"greedy:memory=0.5"`, or a
            `BotFactory`, which must be picklable to reach other processes.
        games: How many games to play.
        seed: Decides every deal and every bot. Without one, a seed is drawn and reported.
        options: The game's house rules.
        executor: Where to play, such as a process pool or a Dask client's executor. It is left
            running. `None` plays in this thread.
        max_steps: A game that needs more actions than this is cut off, and counted apart.
        progress: Called in this thread after each batch, with the games done and the total.
        position: A state or a view to start from, instead of a deal. Each game draws anew the cards
            that the view's seat, or a state's seat to move, has not seen. The position's own
            options are used. A seat that has withdrawn takes no bot.

    Raises:
        InvalidSetup: Naming the argument that cannot be used. An error in a game, such as a bot's
            `IllegalAction`, passes through with a note that tells which game it was.
    """
    game = find_game(game)
    entrants = _entrants(game, bots)
    games = conform(games, Positive, "games")
    if position is None:
        start, setup = None, game.new_game(len(entrants), seed=0, options=options)
    else:
        start, setup = _start(game, position, options)
    seats = tuple(seat for seat in range(setup.players) if seat not in withdrawn(setup))
    if len(entrants) != len(seats):
        expected = f"one for each of the {len(seats)} seats that play"
        raise InvalidSetup(mismatch("bots", expected, len(entrants)))
    plan = Plan(
        game.__name__ if isinstance(game, ModuleType) else game,
        entrants,
        setup.options,
        chance.seed_or_fresh(seed),
        conform(max_steps, Positive, "max_steps"),
        seats,
        start,
    )
    if not (progress is None or callable(progress)):
        raise InvalidSetup(mismatch("progress", "a function of (done, total)", progress))
    _check_executor(executor, plan)

    totals = Totals()
    with closing(_played(plan, _batches(games), executor)) as batches:
        for batch in batches:
            totals.merge(batch)
            if progress is not None:
                progress(totals.games["started"], games)
    return build_report(game, plan, tuple(map(_name_of, entrants)), totals)


def _start(game: AnyGame, position: Any, options: object) -> tuple[Any, Any]:
    """Give the view that each game of a simulation is sampled from, and one such sample."""
    info, sample = game.INFO, getattr(game, "sample_state", None)
    if sample is None:
        raise InvalidSetup(f"position: {info.name} has no sample_state to draw hidden cards with")
    if isinstance(position, info.state):
        position = game.view(position, position.to_move, recall=True)
    if not isinstance(position, info.view) or position.to_move is None:
        expected = f"a state or a view of a running game of {info.name}"
        raise InvalidSetup(mismatch("position", expected, position))
    state = sample(position, seed=0)
    if options not in (None, state.options):
        raise InvalidSetup(mismatch("options", "those of the position, or none", options))
    return position, state


def _entrants(game: AnyGame, bots: object) -> tuple[str | BotFactory, ...]:
    players = Between(game.INFO.players[0], game.INFO.players[-1])
    entrants: tuple[Any, ...] = conform(bots, Annotated[tuple[object, ...], players], "bots")
    for index, bot in enumerate(entrants):
        if isinstance(bot, str):
            create(bot, game, seed=0)  # A wrong name fails here, and not on a worker.
        elif not _is_factory(bot):
            expected = "a bot's name, or a class or function that makes one from (game, seed=...)"
            raise InvalidSetup(mismatch(f"bots[{index}]", expected, bot))
    return entrants


def _is_factory(bot: Any) -> bool:
    try:
        inspect.signature(bot).bind("game", seed=0)
    except TypeError:
        return False
    except ValueError:  # Compiled code may not tell its signature.
        pass
    return True


def _name_of(bot: object) -> str:
    if isinstance(bot, partial):
        given = [*map(str, bot.args), *(f"{key}={value}" for key, value in bot.keywords.items())]
        return f"{_name_of(bot.func)}({', '.join(given)})"
    return bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)


def _check_executor(executor: object, plan: Plan) -> None:
    if not (executor is None or isinstance(executor, Executor)):
        expected = "a concurrent.futures.Executor, such as a Dask client's get_executor(pure=False)"
        raise InvalidSetup(mismatch("executor", expected, executor))
    if isinstance(executor, ProcessPoolExecutor):
        sent = {"game": plan.source, **{f"bots[{at}]": bot for at, bot in enumerate(plan.bots)}}
        for field, value in sent.items():
            try:
                pickle.dumps(value)
            except (pickle.PicklingError, AttributeError, TypeError) as error:
                expected = "something picklable, defined at the top of a module"
                raise InvalidSetup(mismatch(field, expected, value)) from error


def _batches(games: int) -> Iterator[range]:
    size = min(max(games // _BATCHES_WANTED, 1), _LARGEST_BATCH)
    return (range(first, min(first + size, games)) for first in range(0, games, size))


def _played(
    plan: Plan, batches: Iterator[range], executor: Executor | None
) -> Generator[Totals, None, None]:
    """Yield each batch's totals as they come in. Few are sent at a time, so memory stays flat."""
    if executor is None:
        yield from (play_batch(plan, batch) for batch in batches)
        return
    waiting: dict[Future[Totals], range] = {}
    resent: set[range] = set()
    # Not `futures.wait`: it locks every future, and Ctrl-C in its midst leaves them locked.
    done: SimpleQueue[Future[Totals]] = SimpleQueue()

    def send(batch: range) -> None:
        waiting[future := executor.submit(play_batch, plan, batch)] = batch
        future.add_done_callback(done.put)

    try:
        while True:
            for batch in islice(batches, _MOST_IN_FLIGHT - len(waiting)):
                send(batch)
            if not waiting:
                return
            batch = waiting.pop(future := _next(done))
            if _lost_in_transit(future.exception()) and batch not in resent:
                resent.add(batch)
                send(batch)
            else:
                yield future.result()
    finally:
        # The executor is the caller's: after an error or Ctrl-C, only our own work is cancelled.
        for future in waiting:
            future.cancel()


def _next(done: SimpleQueue[Future[Totals]]) -> Future[Totals]:
    """Wait in short spells, because on Windows Ctrl-C is noticed only when a wait ends."""
    while True:
        with suppress(Empty):
            return done.get(timeout=0.1)


def _lost_in_transit(error: BaseException | None) -> bool:
    """Dask's executor raises a `TypeError` if a worker dies just as its result is fetched.

    An error in a game is told apart by the note that names the game.
    """
    return isinstance(error, TypeError) and not hasattr(error, "__notes__")
