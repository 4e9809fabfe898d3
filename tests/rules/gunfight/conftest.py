import pytest

from tests.rules.gunfight.yard import Yard


@pytest.fixture
def yard():
    """Under way, with Hale to act and nobody on the map."""
    return Yard().start()
