"""The sample fights. Each is a campaign file; a rule set's main one is called `fight`."""

from tracker.core.errors import Refusal
from tracker.core.resources import resource
from tracker.core.state.campaign import AnyCampaign
from tracker.core.text.wording import listed
from tracker.rules.registry import RULE_SETS
from tracker.storage.campaign import campaign_file

MAIN = "fight"


def sample_names() -> list[str]:
    """Such as "cinematic" and "cinematic/chase"."""
    names = []
    for rules in RULE_SETS:
        stems = sorted(
            (path.stem for path in resource(rules, "samples").glob("*.json")), key=lambda s: (s != MAIN, s)
        )
        names += [rules if stem == MAIN else f"{rules}/{stem}" for stem in stems]
    return names


def load_sample(name: str) -> AnyCampaign:
    if name not in sample_names():
        raise Refusal(f"There is no sample called “{name}”. Choose {listed(sample_names(), 'or')}.")
    rules, _, stem = name.partition("/")
    return campaign_file.load(resource(rules, "samples", f"{stem or MAIN}.json"))
