import icepool
import pytest

from tests.fight import Fight
from tests.rules.cinematic.street import Street
from tracker.control.commands import parser
from tracker.control.play.odds import Odds
from tracker.core.state.library import shipped_templates
from tracker.rules.cinematic.model.gear import LOCATIONS


def test_the_odds_settle_within_two_points_of_the_exact_ones():
    """Mara's PRIME 16 at medium range against CUF 11; 3d6 against SP 10 on the torso, and none elsewhere."""
    street = Street()
    odds = Odds(
        street.controller.rules,
        street.controller.campaign,
        parser.parse(street.table, "Mara shoot G1 range=20"),
    )
    while not odds.settled:
        odds.work(1)
    d10 = icepool.d10.explode(depth=4)
    hit = icepool.map(
        lambda attack, defence: attack != 1 and 16 - 5 + attack > 11 + defence, d10, d10
    ).probability(True)

    def stunned_or_dead(location, damage, save):
        through = damage - 10 if 2 <= location <= 4 else damage * 2 if location == 1 else damage
        wounds = max(1, through - 2)
        fails = save == 10 or (save != 1 and save >= 6 - (wounds - 1) // 4)
        dies = (location == 1 and wounds > 8) or wounds > 40
        # From Mortal 0, a passed stun save still leaves a death save under 6, less the level.
        death = icepool.d10.map(lambda die: die == 10 or (die != 1 and die >= 6 - (wounds - 13) // 4))
        return through > 0 and (fails or dies or (death if wounds > 12 else False))

    wound = 0.7 + 0.3 * float((3 @ icepool.d6 > 10).probability(True))
    out = icepool.map(stunned_or_dead, icepool.d10, 3 @ icepool.d6, icepool.d10).probability(True)
    estimate = odds.estimate()
    assert (estimate.hit, estimate.wound, estimate.out) == pytest.approx(
        (hit, hit * wound, hit * out), abs=0.02
    )


def test_someone_already_stunned_is_not_taken_out_by_a_hit_that_does_nothing():
    """A pistol's 3d6 is at most 18, so SP 30 stops every hit."""
    street = Street()
    plate = {"name": "Plate", "sp": dict.fromkeys(LOCATIONS, 30)}
    table = street.table
    table.update(street["Ganger 1"].id, armour=[plate], conditions=[{"name": "Stunned"}])
    odds = Odds(table.rules, table.result(), parser.parse(table, "Mara shoot G1 range=20"))
    while not odds.settled:
        odds.work(1)
    estimate = odds.estimate()
    assert estimate.hit > 0.5 and (estimate.wound, estimate.out) == (0, 0)


@pytest.mark.parametrize("rules", ["cinematic", "zones", "gunfight"])
@pytest.mark.parametrize("friend", [True, False])
def test_a_grenades_odds_say_what_they_are_of_and_count_friends_apart(rules, friend):
    fight = Fight(rules)
    grenade = next(t for t in shipped_templates(rules) if t.name.startswith(("Frag", "Hand grenade")))
    fight.add(
        "Ada",
        side="Crew",
        **{fight.controller.rules.schema.gear[grenade.kind].field: [grenade.data | {"name": "Frag"}]},
    )
    fight.add("Bo", side="Crew" if friend else "Foes")
    action = parser.parse(fight.table, f"Ada throw {'inside=' if rules == 'gunfight' else ''}Bo")
    odds = Odds(fight.controller.rules, fight.controller.campaign, action)
    while not odds.estimate():
        assert not odds.impossible
        odds.work(0.01)
    assert action.hit_means != "hit"
    if friend:
        assert odds.estimate().friends > 0 and odds.estimate().wound == 0
    else:
        assert odds.estimate().wound > odds.estimate().friends
