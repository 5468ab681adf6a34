import pytest

from tests.privacy.life import live


@pytest.fixture
def life(north, model, settings):
    return live(north, model, settings)
