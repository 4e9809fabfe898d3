import pytest

from tests.rules.tactical.yard import Yard


@pytest.fixture
def yard():
    return Yard()


@pytest.fixture
def fight():
    """Under way, on Ines's turn."""
    return Yard().start()
