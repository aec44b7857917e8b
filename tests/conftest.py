"""Hypothesis profiles, and a fixture that runs a test for both games.

`pytest --hypothesis-profile=long` searches much longer, with fresh randomness.
"""

import os

import pytest
from hypothesis import HealthCheck, settings

from hippo_rules import hamsters, hopp, registry
from hippo_rules.storage import json_tags

settings.register_profile(
    "quick",
    max_examples=25,
    stateful_step_count=80,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.differing_executors],
)
settings.register_profile(
    "long",
    settings.get_profile("quick"),
    max_examples=1000,
    stateful_step_count=300,
    derandomize=False,
)
settings.load_profile("quick")


@pytest.fixture(scope="session", params=[hopp, hamsters], ids=["hopp", "hamsters"])
def game(request):
    return request.param


@pytest.fixture
def third_games(monkeypatch, pytestconfig):
    """Let a test import and register the docs' example game, and forget it afterwards."""
    monkeypatch.syspath_prepend(pytestconfig.rootpath / "docs" / "examples")
    games, rules = dict(registry._games), dict(registry._rules)
    yield
    for table, before in (registry._games, games), (registry._rules, rules):
        table.clear()
        table.update(before)
    json_tags._tables.cache_clear()


def pytest_sessionfinish(session):
    """Where everything is installed, a skipped test means that something is broken."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("FORBID_SKIPS") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
