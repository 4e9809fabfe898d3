import compileall
import os
import sys
import tempfile

from tests.bench import forecasting, importing, playing, starting

PARTS = {
    "start": starting.start_up,
    "keys": playing.key_presses,
    "rules": playing.every_rule_set,
    "phones": playing.phones,
    "drag": playing.dragging,
    "open": playing.opening,
    "forecast": forecasting.forecasts,
    "import": importing.refusals,
    "memory": playing.memory_over_time,
}

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["QT_LOGGING_RULES"] = "default.warning=false"
# An installed app has its bytecode, as Qt and pydantic do.
compileall.compile_dir("tracker", quiet=1)
for name in sys.argv[1:] or PARTS:
    # A home each, or a part would reopen the last one's campaign.
    with tempfile.TemporaryDirectory() as home:
        os.environ["ENCOUNTER_TRACKER_HOME"] = home
        PARTS[name]()
