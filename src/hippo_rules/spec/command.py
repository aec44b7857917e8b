"""The command that runs every proof and reports on each."""

from __future__ import annotations

import textwrap
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import click

from hippo_rules.spec.catalogue import FAULTS, THEOREMS, THEORIES
from hippo_rules.spec.proofs import NotProved, prove, refute, satisfy_premises
from hippo_rules.spec.solver import Undecided


def check(name: str) -> tuple[bool, str, float]:
    """Check a theorem, or the premises of a game's rules if given a game's name.

    Returns:
        Whether all is well, the report, and the CPU seconds taken.
    """
    started = time.process_time()
    theory = THEORIES[name.partition(".")[0]]
    sizes = ", ".join(map(str, theory.sizes))
    where = ""
    try:
        for size in theory.sizes:
            where = f"at {size}"
            if name in THEOREMS:
                prove(THEOREMS[name], theory.model(size))
            else:
                clauses = satisfy_premises(theory.model(size))
        if name in THEOREMS:
            where = "on its broken model"
            refute(THEOREMS[name], theory.model(theory.sizes[0]), FAULTS[name])
            report = f"proved {name} ({sizes}); refuted if {FAULTS[name].words}"
        else:
            report = f"satisfiable: the premises of all {clauses} clauses of {name} ({sizes})"
    except (NotProved, Undecided) as error:
        reason = f"the solver gave up: {error}" if isinstance(error, Undecided) else str(error)
        report = f"FAILED {name} {where}\n{textwrap.indent(reason, '  ')}"
        return False, report, time.process_time() - started
    return True, report, time.process_time() - started


def _results(names: Sequence[str], jobs: int | None) -> Iterator[tuple[bool, str, float]]:
    if jobs == 1:
        yield from map(check, names)
        return
    # Z3 keeps timer threads, which a forked process would inherit dead.
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        yield from pool.map(check, names)


@click.command()
@click.argument("names", nargs=-1)
@click.option("--jobs", type=click.IntRange(min=1), help="Processes to use. [default: one a core]")
def main(names: tuple[str, ...], jobs: int | None) -> None:
    """Prove the theorems of both games, or only those of the games and theorems in NAMES.

    Proofs assume a game's invariants, which are theorems too: only a whole game's run stands alone.
    """
    known = [name for game, theory in THEORIES.items() for name in (game, *theory.theorems)]
    if unknown := [name for name in names if name not in known]:
        raise click.UsageError(f"no game or theorem {unknown[0]!r}; there are {', '.join(known)}")
    chosen = [name for name in known if not names or {name, name.partition(".")[0]} & set(names)]

    failures, spent = 0, 0.0
    for passed, report, seconds in _results(chosen, jobs):
        click.echo(report)
        failures += not passed
        spent += seconds
    click.echo(
        f"{len(chosen) - failures} of {len(chosen)} checks passed in {spent:.0f} CPU seconds"
    )
    if failures:
        raise SystemExit(1)
