"""The command that runs the proofs and reports on each."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator, Sequence

import click

from hippo_rules.core.errors import HippoRulesError, printable
from hippo_rules.formats.files import load_options
from hippo_rules.spec import checks
from hippo_rules.spec.catalogue import THEORIES
from hippo_rules.spec.checks import Check, Result
from hippo_rules.spec.engine.scopes import LARGE, USUAL
from hippo_rules.spec.requests import each_proof
from hippo_rules.workers import processes, unwinding_on_sigterm


@click.command()
@click.argument("names", nargs=-1)
@click.option("--engine", is_flag=True, help="Prove that the installed engine follows the spec.")
@click.option("--large", is_flag=True, help="With --engine: also try 7x7 with 5 and 6 players.")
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
        scopes = [scope for scope in [*USUAL, *[LARGE] * large] if scope.game in chosen]
        proofs = [check for scope in scopes for check in checks.of_the_engine(scope)]
        faults = [check for name in chosen for check in checks.of_planted_faults(name)]
        results = _results([*proofs, *faults], jobs)
    else:
        results = _results([checks.of_the_spec(name) for name in chosen], jobs)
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
        yield from map(checks.timed, chosen)
        return
    # Z3 keeps threads, which a forked process would inherit dead.
    with unwinding_on_sigterm(), processes(jobs or os.cpu_count() or 1, "spawn") as pool:
        yield from pool.map(checks.timed, chosen)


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
