import pytest

from tests.rules.zones.station import Station


@pytest.fixture
def station():
    return Station()
