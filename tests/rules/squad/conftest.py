import pytest

from tests.rules.squad.deck import Deck


@pytest.fixture
def deck():
    return Deck()
