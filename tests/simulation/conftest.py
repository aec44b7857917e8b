import pytest

from docs.examples import straws as example


@pytest.fixture
def straws(third_games):
    """The docs' third game, under an import name that workers find too."""
    return example
