import gc
import os

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# No test asks the real desktop to stay awake.
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real settings or autosaves."""
    folder = tmp_path / "home"
    monkeypatch.setenv("ENCOUNTER_TRACKER_HOME", str(folder))
    return folder


@pytest.fixture
def gm(qtbot):
    """A GM at the window. The collector is held off, since it can destroy widgets during an event."""
    from tests.ui.gm import Gm

    gc.disable()
    player = Gm(qtbot)
    yield player
    player.quit()
    gc.enable()
