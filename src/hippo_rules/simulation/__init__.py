"""Play many games between bots, and report what happened."""

from hippo_rules.simulation.report import Report
from hippo_rules.simulation.running import simulate
from hippo_rules.simulation.stats import Share, Standing, Summary

__all__ = ["Report", "Share", "Standing", "Summary", "simulate"]
