import pytest

from tests.rules.cinematic.street import Street


@pytest.fixture
def street():
    return Street()
