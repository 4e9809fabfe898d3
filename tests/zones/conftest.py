import pytest

from tests.zones.station import Station


@pytest.fixture
def station():
    return Station()
