"""The command that runs the proofs. Each check gives a line of its report, or raises."""

import os
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain
from signal import SIGINT
from typing import NamedTuple

import click

from hippo_rules.core.errors import HippoRulesError, printable
from hippo_rules.spec.engine.checking import LARGE, LARGE_TABLES, USUAL, Scope, discharge
from hippo_rules.spec.index import THEOREMS, THEORIES
from hippo_rules.spec.proofs import NotProved, prove, satisfy_premises
from hippo_rules.spec.requests import each_proof
from hippo_rules.spec.solver import Undecided
from hippo_rules.spec.symbolic.values import Unsupported
from hippo_rules.storage.files import load_options
from hippo_rules.workers import processes, unwinding_on_sigterm

Check = Callable[[], str]


class Result(NamedTuple):
    """How a check went."""

    passed: bool
    report: str
    cpu_seconds: float


@click.command()
@click.argument("names", nargs=-1)
@click.option("--engine", is_flag=True, help="Prove that the installed engine follows the spec.")
@click.option("--large", is_flag=True, help="With --engine: prove all of 7x7 with 5 and 6 players.")
@click.option(
    "--options",
    "options_file",
    type=click.Path(exists=True, dir_okay=False),
    help="Prove one game's theorems at the size of the house rules in a TOML or JSON file.",
)
@click.option("--jobs", type=click.IntRange(min=1), help="Processes to use. [default: one a core]")
def main(
    names: tuple[str, ...], engine: bool, large: bool, options_file: str | None, jobs: int | None
) -> None:
    """Prove the theorems of both games, or only those of the games and theorems in NAMES.

    Each proof assumes its game's invariants, so name a whole game to have those proved too.
    """
    known = [name for game, theory in THEORIES.items() for name in (game, *theory.theorems)]
    if unknown := [name for name in names if name not in known]:
        raise click.UsageError(f"no game or theorem {unknown[0]!r}; there are {', '.join(known)}")
    if (engine or options_file) and not set(names) <= set(THEORIES):
        raise click.UsageError("--engine and --options take whole games, not single theorems")
    if large and not engine:
        raise click.UsageError("--large goes with --engine")
    if options_file and (engine or len(names) != 1):
        raise click.UsageError("--options takes the name of one game, and no --engine")

    chosen = [name for name in known if not names or {name, name.partition(".")[0]} & set(names)]
    if options_file:
        results = _house_rules(names[0], options_file)
    elif engine:
        scopes = [it for it in [*USUAL, LARGE if large else LARGE_TABLES] if it.game in chosen]
        results = _results([check for scope in scopes for check in _of_the_engine(scope)], jobs)
    else:
        checks = [partial(_theorem if name in THEOREMS else _premises, name) for name in chosen]
        results = _results(checks, jobs)
    if (options_file or jobs == 1) and signal.getsignal(SIGINT) is signal.default_int_handler:
        # Python would notice Ctrl-C only once Z3 has answered, and maybe in one of Z3's finalisers.
        restore = partial(signal.signal, SIGINT, signal.signal(SIGINT, signal.SIG_DFL))
        click.get_current_context().call_on_close(restore)
    _report(results)


def _report(results: Iterator[Result]) -> None:
    passed, total, spent = 0, 0, 0.0
    for result in results:
        click.echo(result.report)
        passed, total, spent = passed + result.passed, total + 1, spent + result.cpu_seconds
    click.echo(f"{passed} of {total} checks passed in {spent:.0f} CPU seconds")
    if passed < total:
        raise SystemExit(1)


def _results(chosen: Sequence[Check], jobs: int | None) -> Iterator[Result]:
    if jobs == 1:
        yield from map(_timed, chosen)
        return
    # Z3 keeps threads, which a forked process would inherit dead.
    with unwinding_on_sigterm(), processes(jobs or os.cpu_count() or 1, "spawn") as pool:
        yield from pool.map(_timed, chosen)


def _house_rules(game: str, path: str) -> Iterator[Result]:
    started = time.process_time()
    try:
        for proof in each_proof(game, load_options(game, path)):
            verdict = "FAILED" if proof.verdict == "failed" else proof.verdict
            report = f"{verdict} {proof.name} ({proof.size}): {proof.words}\n  {proof.reason}"
            yield Result(proof.verdict == "proved", report.rstrip(), time.process_time() - started)
            started = time.process_time()
    except (HippoRulesError, OSError) as error:
        raise click.BadParameter(printable(str(error)), param_hint="--options") from None


def _timed(check: Check) -> Result:
    started = time.process_time()
    try:
        passed, report = True, check()
    except NotProved as failure:
        passed, report = False, str(failure)
    return Result(passed, report, time.process_time() - started)


def _of_the_engine(scope: Scope) -> list[Check]:
    """Give the checks that prove an engine in one scope."""
    names = scope.only or scope.subjects()[0].obligations()
    return [partial(_lemmas, scope), *(partial(_function, scope, name) for name in names)]


@contextmanager
def _checking(what: str) -> Iterator[None]:
    try:
        yield
    except (NotProved, Undecided, Unsupported) as error:
        raise NotProved(f"FAILED {what}\n  {error}") from None
    except Exception as error:  # The proof also calls the engine, whose faults are of any kind.
        raise NotProved(f"FAILED {what}\n  the proof was stopped by {error!r}") from None


def _theorem(name: str) -> str:
    theory = THEORIES[name.partition(".")[0]]
    for size in theory.sizes:
        with _checking(f"{name} at {size}"):
            prove(THEOREMS[name].claims(theory.model(size)), theory.model(size))
    return f"proved {name} ({', '.join(map(str, theory.sizes))})"


def _premises(game: str) -> str:
    theory = THEORIES[game]
    for size in theory.sizes:
        with _checking(f"{game} at {size}"):
            clauses = satisfy_premises(theory.model(size))
    sizes = ", ".join(map(str, theory.sizes))
    return f"satisfiable: the premises of all {clauses} clauses of {game} ({sizes})"


def _lemmas(scope: Scope) -> str:
    subject, name = scope.subjects()[0], f"{scope.game}.engine.lemmas"
    with _checking(f"{name} at {scope.size}"):
        prove(chain(*subject.lemmas()), subject.model)
    return f"proved {name} ({scope.size})"


def _function(scope: Scope, function: str) -> str:
    name = f"{scope.game}.engine.{function}"
    for subject in scope.subjects():
        for part, make in subject.obligations()[function].items():
            with _checking(f"{name} at {scope.size}, {subject.players} players, part: {part}"):
                discharge(subject, make)
    return f"proved {name} ({scope})"
