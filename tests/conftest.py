"""Hypothesis profiles, and a fixture that runs a test for both games.

`pytest --hypothesis-profile=long` searches much longer, with fresh randomness.
"""

import pytest
from hypothesis import HealthCheck, settings

from hippo_rules import hamsters, hopp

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
