"""Run mutmut on a copy of the project, and hold its survivors against `equivalent.toml`."""

import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import click

ROOT = Path(__file__).parents[2]
EQUIVALENT = Path(__file__).with_name("equivalent.toml")

# A timeout is a mutant that loops for ever, which no test run could miss.
NOTICED = ("killed", "timeout")


class Mutation(NamedTuple):
    """A mutant by what it changes, since mutmut's numbers shift with every edit."""

    function: str
    was: str
    now: str


def copy_project(folder):
    for name in ("src", "tests"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", folder)


def mutmut(folder, *arguments, stdout=subprocess.PIPE):
    command = [sys.executable, "-m", "mutmut", *arguments]
    return subprocess.run(command, cwd=folder, stdout=stdout, encoding="utf-8", check=True).stdout


def mutation(name, diff):
    """Read a name such as `hippo_rules.hopp.rules.x_refill__mutmut_3`, and its diff."""
    module, _, mangled = name.removeprefix("hippo_rules.").rpartition(".")
    function = mangled.partition("__mutmut_")[0][2:].replace("ǁ", ".")
    body = diff.partition("\n@@")[2].splitlines()
    was, now = (" ".join(line[1:].strip() for line in body if line[:1] == sign) for sign in "-+")
    return Mutation(f"{module}.{function}", was, now)


def describe(name, verdict, diff):
    change = mutation(name, diff)
    return f"{verdict}: {name}\n  - {change.was}\n  + {change.now}"


def equivalents():
    entries = tomllib.loads(EQUIVALENT.read_text(encoding="utf-8"))["equivalent"]
    return {Mutation(entry["function"], entry["was"], entry["now"]) for entry in entries}


def judge(verdicts, diffs, excused):
    """Return the counts by module, and a complaint for whatever is not accounted for."""
    counts, complaints, unused = defaultdict(Counter), [], set(excused)
    for name, verdict in verdicts.items():
        tally = counts[name.removeprefix("hippo_rules.").rpartition(".")[0]]
        if verdict in NOTICED:
            tally[verdict] += 1
        elif (change := mutation(name, diffs[name])) in excused and verdict == "survived":
            tally["equivalent"] += 1
            unused.discard(change)
        else:
            tally["open"] += 1
            complaints.append(describe(name, verdict, diffs[name]))
    complaints += [f"listed as equivalent, but no such survivor: {c}" for c in sorted(unused)]
    return counts, complaints


@click.command()
@click.option("--jobs", type=click.IntRange(min=1), default=1, help="Mutants to test at once.")
def main(jobs):
    """Mutate both games' refusals. Fail unless each mutant is noticed or listed as equivalent."""
    with tempfile.TemporaryDirectory(prefix="hippo-mutants-") as temporary:
        folder = Path(temporary)
        copy_project(folder)
        mutmut(folder, "run", "--max-children", str(jobs), stdout=sys.stderr)
        results = mutmut(folder, "results", "--all", "true")
        verdicts = dict(line.strip().split(": ") for line in results.splitlines())
        diffs = {n: mutmut(folder, "show", n) for n in verdicts if verdicts[n] != "killed"}

    counts, complaints = judge(verdicts, diffs, equivalents())
    # A busy machine can fake a timeout, so each is shown.
    for name in verdicts:
        if verdicts[name] == "timeout":
            click.echo(describe(name, "timeout", diffs[name]))
    for complaint in complaints:
        click.echo(complaint)
    for module, tally in [*sorted(counts.items()), ("all", sum(counts.values(), Counter()))]:
        parts = ", ".join(f"{tally[kind]} {kind}" for kind in (*NOTICED, "equivalent", "open"))
        click.echo(f"{module}: {tally.total()} mutants, {parts}")
    if complaints or not verdicts:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
