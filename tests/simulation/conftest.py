import pytest

from hippo_rules import registry
from tests.simulation import nim as nim_module


@pytest.fixture
def nim():
    """A third game, which other tests must not find in the registry afterwards."""
    yield nim_module
    registry._games.pop("nim", None)
    registry._rules.pop("nim.take", None)
