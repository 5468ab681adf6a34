import pytest

from knowledge.search import vectors
from tests.model_script import Script


@pytest.fixture
def script(model):
    vectors.download()
    return Script(model)
