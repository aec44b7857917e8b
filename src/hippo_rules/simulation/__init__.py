"""Play many games between bots, and report what happened."""

from hippo_rules.simulation.figures import Share, Standing, Summary
from hippo_rules.simulation.report import Report
from hippo_rules.simulation.running import simulate

__all__ = ["Report", "Share", "Standing", "Summary", "simulate"]
