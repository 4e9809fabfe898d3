import pytest

from tests.squad.deck import Deck


@pytest.fixture
def deck():
    return Deck()
