import pytest

from tests.cinematic.street import Street


@pytest.fixture
def street():
    return Street()
