"""`hippo-rules simulate`."""

import logging
import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib import import_module
from pathlib import Path

import click

import hippo_rules
from hippo_rules.cli import parameters
from hippo_rules.cli.errors import Failure
from hippo_rules.cli.terminal import Terminal, obeys_codes
from hippo_rules.core.errors import located, needs_extra
from hippo_rules.workers import processes, unwinding_on_sigterm

_CONNECT_SECONDS = 10


@click.command(short_help="Let bots play many games, and report.")
@parameters.game
@click.option(
    "--bot", "bots", multiple=True, metavar="BOT", help=parameters.BOT_HELP + " One for each seat."
)
@click.option(
    "--games", type=click.IntRange(1), default=1000, show_default=True, help="How many to play."
)
@click.option("--seed", type=int, default=0, show_default=True, help="Fix every deal and choice.")
@parameters.options
@click.option("--jobs", type=click.IntRange(1, 1024), help="Use this many processes.")
@click.option("--scheduler", metavar="ADDRESS", help="Use a Dask cluster (needs the extra 'dask').")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option("--csv", "as_csv", is_flag=True, help="Print the report as CSV.")
@click.option("--plot", type=parameters.FILE, help="Also save a chart (needs the extra 'plot').")
def simulate(
    game: str,
    bots: tuple[str, ...],
    games: int,
    seed: int,
    options_file: Path | None,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    as_csv: bool,
    plot: Path | None,
) -> None:
    """Let bots play many games, and report who wins. Without --bot, greedy plays random."""
    if jobs and scheduler:
        raise click.UsageError("give --jobs or --scheduler, not both")
    if as_json and as_csv:
        raise click.UsageError("give --json or --csv, not both")
    options = options_file and hippo_rules.load_options(game, options_file)
    if plot:
        _check_plot(plot)
    workers = _workers(jobs or 1, scheduler)
    with unwinding_on_sigterm(), workers as executor, _progress_bar(games) as progress:
        report = hippo_rules.simulate(
            game,
            bots or ("greedy", "random"),
            games=games,
            seed=seed,
            options=options,
            executor=executor,
            progress=progress,
        )
    if as_json or as_csv:
        data = report.to_json() if as_json else report.to_csv()
        click.echo(data.encode(), nl=not data.endswith("\n"))
    else:
        Terminal().show(str(report))
    if plot:
        report.plot(plot)


def _check_plot(path: Path) -> None:
    """Fail before a long run, not after it."""
    from hippo_rules.simulation import charts

    with located(str(path)):
        charts.format_of(str(path))
    if not path.parent.is_dir():
        raise Failure(f"{path}: there is no folder {path.parent}")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise Failure(f"{path}: there is no permission to write it")


@contextmanager
def _progress_bar(games: int) -> Iterator[Callable[[int, int], None]]:
    hidden = not obeys_codes(sys.stderr)
    with click.progressbar(length=games, show_pos=True, file=sys.stderr, hidden=hidden) as bar:
        yield lambda done, _total: bar.update(done - bar.pos)


def _workers(jobs: int, scheduler: str | None) -> AbstractContextManager[Executor | None]:
    if scheduler is not None:
        return _cluster(scheduler)
    return processes(jobs) if jobs > 1 else nullcontext()


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    with needs_extra("dask"):
        distributed = import_module("distributed")
    logging.disable(logging.ERROR)  # Dask would log whole tracebacks beside our one line.
    click.get_current_context().call_on_close(lambda: logging.disable(logging.NOTSET))
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Failure(f"--scheduler {address}: {error}") from error
    with client:
        try:
            yield client.get_executor(pure=False)
        except (CancelledError, distributed.client.ClosedClientError) as error:
            raise Failure(f"--scheduler {address}: the connection was lost") from error
        except (distributed.KilledWorker, ImportError) as error:
            raise Failure(f"--scheduler {address}: a worker failed: {error}") from error
