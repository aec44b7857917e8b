"""The `hippo-rules` command."""

import click

from hippo_rules.cli.errors import OneLineErrors
from hippo_rules.cli.play import play, resume
from hippo_rules.cli.replay import replay
from hippo_rules.cli.rules import rules
from hippo_rules.cli.simulate import simulate


@click.group(
    "hippo-rules",
    cls=OneLineErrors,
    commands=[play, resume, replay, simulate, rules],
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="To begin: hippo-rules play hopp",
)
@click.version_option(package_name="hippo-rules")
def main() -> None:
    """Play and study Hippo Hopp (hopp) and Hamsters vs. Hippos (hamsters)."""
