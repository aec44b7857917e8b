"""The report is the same wherever the games are played."""

import _thread
import multiprocessing
import signal
import threading
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from types import SimpleNamespace

import attrs
import pytest

from hippo_rules import Game, IllegalAction, InvalidSetup, bots, simulate
from tests.simulation.own_bots import Cheat, FirstAction, crashing_once


@pytest.fixture(scope="module")
def pool():
    # A spawned worker inherits nothing, so all that it needs must really be sent.
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as executor:
        yield executor


@pytest.fixture(scope="module")
def client():
    distributed = pytest.importorskip("distributed")
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster,
        distributed.Client(cluster) as connected,
    ):
        yield connected


@pytest.fixture(params=["threads", "processes", "dask"])
def executor(request):
    if request.param == "threads":
        with ThreadPoolExecutor(3) as threads:
            yield threads
    elif request.param == "processes":
        yield request.getfixturevalue("pool")
    else:
        yield request.getfixturevalue("client").get_executor(pure=False)


@pytest.fixture
def default_ctrl_c():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # Background jobs ignore it.
    yield
    signal.signal(signal.SIGINT, before)


def assert_same(report, other):
    assert report == other
    assert (str(report), report.to_csv()) == (str(other), other.to_csv())


@pytest.mark.parametrize("name", ["hopp", "hamsters"])
def test_the_report_is_that_of_one_process(name, executor):
    run = partial(simulate, name, ["greedy", "search:iterations=2", "random"], games=6, seed=1)
    assert_same(run(executor=executor), run())


def test_a_third_game_and_an_own_bot_reach_the_workers(straws, executor):
    run = partial(simulate, straws, [FirstAction, "random"], games=20, seed=1)
    assert_same(run(executor=executor), run())


def test_a_game_need_not_be_a_module(straws):
    game = SimpleNamespace(**{part: getattr(straws, part) for part in vars(Game) if part[0] != "_"})
    run = partial(simulate, game, ["random"] * 2, games=20, seed=1)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        assert_same(run(executor=fresh), run())


def test_an_error_comes_back_and_the_executor_lives_on(executor):
    with pytest.raises(IllegalAction) as refused:
        simulate("hopp", [Cheat, "random"], games=1, executor=executor)
    assert refused.value.violation.rule == "hopp.memorise"
    assert "bots[0]" in refused.value.__notes__[0]
    assert executor.submit(abs, -1).result() == 1


def test_a_bot_that_cannot_reach_another_process_is_named(pool):
    with pytest.raises(InvalidSetup, match=r"^bots\[1\]: expected something picklable"):
        simulate("hopp", ["random", lambda game, seed: FirstAction(game, seed=seed)], executor=pool)


def test_a_vast_run_is_submitted_bit_by_bit_and_withdrawn_on_ctrl_c(straws):
    futures = []

    class FirstOnly(Executor):
        def submit(self, function, *arguments):
            futures.append(Future())
            if len(futures) == 1:
                futures[0].set_result(function(*arguments))
            return futures[-1]

    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulate(straws, ["random"] * 2, games=10**12, executor=FirstOnly(), progress=interrupt)
    assert 1 < len(futures) < 1000
    assert all(future.cancelled() for future in futures[1:])


@pytest.mark.usefixtures("default_ctrl_c")
def test_ctrl_c_is_noticed_where_it_wakes_no_wait(straws):
    """`interrupt_main` only sets a flag, as Ctrl-C does on Windows."""
    future = Future()

    class Stalled(Executor):
        def submit(self, function, *arguments):
            threading.Timer(0.2, _thread.interrupt_main).start()
            return future

    giving_up = threading.Timer(10, future.cancel)
    giving_up.start()
    with pytest.raises(KeyboardInterrupt):
        simulate(straws, ["random"] * 2, games=1, executor=Stalled())
    assert not giving_up.finished.wait(0.1)
    giving_up.cancel()


class Losing(Executor):
    """Fails its first few tasks as Dask does when a result is lost with its worker."""

    def __init__(self, losses):
        self.losses = losses

    def submit(self, call, *arguments):
        future = Future()
        self.losses -= 1
        if self.losses >= 0:
            future.set_exception(TypeError("cannot unpack non-iterable Totals object"))
        else:
            future.set_result(call(*arguments))
        return future


def test_a_batch_lost_in_transit_is_sent_once_more():
    run = partial(simulate, "hopp", ["greedy", "random"], games=3, seed=1)
    assert run(executor=Losing(3)) == run()
    with pytest.raises(TypeError, match="cannot unpack"):
        run(executor=Losing(4))


def test_a_dask_worker_lost_in_mid_run_changes_nothing(client, tmp_path):
    seeds = []

    def noted(game, *, seed):
        seeds.append(seed)
        return bots.create("random", game, seed=seed)

    alone = simulate("hopp", ["greedy", noted], games=40, seed=1)
    fuse, workers = tmp_path / "fuse", set(client.nthreads())
    fuse.touch()
    crashing = partial(crashing_once, fatal_seed=seeds[20], fuse=fuse)
    executor = client.get_executor(pure=False)
    report = simulate("hopp", ["greedy", crashing], games=40, seed=1, executor=executor)

    assert not fuse.exists()
    assert len(workers - set(client.nthreads())) == 1
    renamed = (report.by_bot[0], attrs.evolve(report.by_bot[1], name="noted"))
    assert_same(attrs.evolve(report, bots=alone.bots, by_bot=renamed), alone)
