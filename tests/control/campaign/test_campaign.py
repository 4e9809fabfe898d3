import pytest

from tests.fight import Fight
from tests.storage.importers.files import PARTY, imported
from tracker.control.campaign import cast, encounters, sheet_grid
from tracker.control.campaign import library as shelves
from tracker.control.play.controller import Controller
from tracker.core.errors import Refusal
from tracker.rules.registry import RULE_SETS
from tracker.storage import rosters
from tracker.storage.campaign import campaign_file, integrity
from tracker.storage.user import personal_library

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS)


@pytest.fixture
def job(tmp_path):
    """Two encounters, prepared before either is played; the first is open."""
    fight = imported(PARTY, tmp_path)
    fight.do("add Ganger")
    encounters.create(fight.controller, "Docks")
    fight.do("add Ganger", "zones 2x1", "Żaneta place B1")
    encounters.switch(fight.controller, "e1")
    return fight


def hurt(fight):
    """22 against SP 14 and BTM 2 is 6 wounds, and wears the armour to 13."""
    fight.do("start", "Żaneta takes 22 torso", "Ganger takes 14 torso", "Żaneta shoot Ganger range=10")
    fight.do("Żaneta is Prone", 'Żaneta is "Brain damage"')


def state(sheet):
    return sheet.wounds, sheet.ablation.get("torso", 0), sheet.weapons[0].loaded


def test_the_cast_keep_wounds_worn_armour_and_ammunition_and_the_opposition_is_fresh(job):
    hurt(job)
    encounters.finish(job.controller)
    assert job.table.encounter.name == "Docks"
    assert (state(job["Żaneta"]), job["Ganger"].wounds) == ((6, 1, 7), 0)
    assert [c.name for c in job["Żaneta"].conditions] == ["Brain damage"]
    assert job.table.space.name(job.table.place(job["Żaneta"].id)) == "B1"


def test_a_finished_encounter_keeps_its_record_while_the_cast_recover(job):
    hurt(job)
    encounters.finish(job.controller)
    record = job.controller.campaign.encounters[0]
    for way, after in (("heal", (0, 1, 7)), ("repair", (0, 0, 7)), ("resupply", (0, 0, 8))):
        cast.recover(job.controller, [way])
        assert state(job["Żaneta"]) == after
    encounters.switch(job.controller, "e1")
    assert job.table.encounter is record
    assert "will not reach the cast" in job.do("Żaneta takes 30 torso")
    encounters.create(job.controller)
    assert state(job["Żaneta"]) == (0, 0, 8)


def test_a_look_at_another_encounter_changes_nothing_in_the_fight(job):
    hurt(job)
    before = job.table.encounter
    encounters.switch(job.controller, job.controller.campaign.encounters[1].id)
    encounters.switch(job.controller, "e1")
    assert job.table.encounter is before


def test_reset_takes_back_the_fight_and_duplicate_copies_it_as_prepared(job):
    prepared = job.table.encounter
    hurt(job)
    encounters.duplicate(job.controller, "e1")
    assert (job.table.encounter.name, job["Ganger"].wounds, job["Żaneta"].wounds) == (
        "First encounter 2",
        0,
        6,
    )
    encounters.reset(job.controller, "e1")
    assert (job.table.encounter.combatants, job.table.clock.started) == (prepared.combatants, False)


def test_resetting_an_old_fight_does_not_take_back_later_wounds(job):
    hurt(job)
    encounters.finish(job.controller)
    job.edit("Żaneta", wounds=9)
    encounters.reset(job.controller, "e1")
    assert (job["Żaneta"].wounds, job["Ganger"].wounds) == (9, 0)


def test_who_joins_the_next_fight(job):
    job.add("Van", "vehicle", ablation=2)
    cast.admit(job.controller, van := job["Van"].id)
    job.add("Kit", player=True, side="Crew")
    job.do("Ines out Dead")
    cast.retire(job.controller, [job["Bram"].id])
    encounters.finish(job.controller)
    cast.recover(job.controller, ["heal"])
    assert [c.name for c in job.table.fighting()] == ["Żaneta", "Paweł", "Ganger", "Kit"]
    cast.bring(job.controller, [van])
    assert job["Van"].ablation == 2


def test_a_damaged_van_keeps_the_driver_that_it_was_prepared_with(job):
    van = job.add("Van", "vehicle", side="Crew", player=True)
    encounters.switch(job.controller, docks := job.controller.campaign.encounters[1].id)
    job.edit("Van", driver=job["Bram"].id, speed=40)
    encounters.switch(job.controller, "e1")
    job.edit("Van", ablation=3)
    encounters.switch(job.controller, docks)
    craft = job.table.get(van)
    assert (craft.ablation, craft.speed, craft.driver) == (3, 40, job["Bram"].id)


def test_encounters_are_renamed_moved_and_deleted(job):
    controller = job.controller
    encounters.describe(controller, "e1", name="Bar", notes="Loud")
    encounters.move(controller, "e1", 1)
    assert [(e.name, e.notes) for e in controller.campaign.encounters] == [("Docks", ""), ("Bar", "Loud")]
    encounters.delete(controller, "e1")
    assert job.table.encounter.name == "Docks"
    with pytest.raises(Refusal, match="needs one encounter"):
        encounters.delete(controller, controller.campaign.current)


@every_rule_set
def test_every_rule_set_carries_its_sample_into_the_next_fight(rules):
    fight = Fight(rules, sample=True)
    controller, first = fight.controller, fight.table.encounter
    cast.admit(controller, who := fight.table.fighting()[0].id)
    brief = controller.rules.presenter.row(fight.table, who).health
    encounters.finish(controller)
    cast.bring(controller, [who])
    assert controller.rules.presenter.row(fight.table, who).health == brief
    for member in cast.members(fight.table).values():
        assert cast.carried(fight.table, member) == member
    fight.do("add 2 Stranger", "start", "next")
    for step in (encounters.duplicate, encounters.reopen, encounters.reset):
        step(controller, first.id)
        integrity.check(campaign_file.decode(campaign_file.encode(controller.campaign)))
    fight.do("start", "next")
    assert fight.table.clock.started


@every_rule_set
def test_everything_in_the_library_can_be_used(rules):
    for entry in shelves.entries(Fight(rules).table):
        fight = Fight(rules)
        who = fight.add("Ada")
        before = fight.controller.campaign
        shelves.use(fight.controller, entry.template, who=who)
        assert fight.controller.campaign != before or entry.template.name in str(fight["Ada"])


@every_rule_set
def test_whatever_is_saved_from_a_fight_can_be_used_in_another_campaign(rules):
    sample = Fight(rules, sample=True)
    saved = shelves.savable(sample.table, sample.table.everyone()[0].id)
    shelves.restock(sample.controller, "personal", saved)
    fresh = Fight(rules)
    mine = [entry.template for entry in shelves.entries(fresh.table) if entry.shelf == "personal"]
    assert [t.name for t in mine] == [t.name for t in saved]
    for template in mine:
        shelves.use(fresh.controller, template, who=next(iter(fresh.table.encounter.combatants), None))
    assert len(fresh.table.everyone()) > len(sample.table.everyone())


def test_a_squad_is_numbered_on_from_those_already_there(job):
    (gang,) = shelves.search(shelves.entries(job.table), "street gang")
    shelves.use(job.controller, gang.template)
    names = [c.name for c in job.table.everyone()[5:]]
    assert names == ["Gang boss", "Ganger 2", "Ganger 3", "Ganger 4", "Street punk 1", "Street punk 2"]


def test_a_damaged_library_of_ones_own_is_not_written_over(job, home):
    job.controller = Controller(job.controller.campaign, personal_library.readable)
    (path := home / "library" / "cinematic.json").parent.mkdir(parents=True)
    path.write_text("[{")
    job.do("add Sniper")
    with pytest.raises(Refusal, match="left alone"):
        shelves.restock(job.controller, "personal", shelves.savable(job.table, None))
    assert path.read_text() == "[{"


def test_typing_in_the_grid_changes_that_figure_and_no_other(job):
    job.do("Żaneta aim", "Żaneta is Prone")
    before = job["Żaneta"]
    sheet_grid.enter(job.controller, [(before.id, {"Rounds": "3 of 8"})])
    assert job["Żaneta"] == before.but(weapons=[before.weapons[0].but(loaded=3)])
    with pytest.raises(Refusal, match="Żaneta, REF: “quick” is not a number"):
        sheet_grid.enter(job.controller, [(None, {"Name": "Kit"}), (before.id, {"REF": "quick"})])
    assert len(job.table.everyone()) == 5


@every_rule_set
def test_any_usual_number_can_be_typed_over(rules):
    fight = Fight(rules)
    who = fight.add("Ada")
    cells = rosters.write_sheet(fight.table, fight["Ada"])
    for column in (c for c in rosters.usual_columns(fight.table) if cells.get(c, "").isdigit()):
        sheet_grid.enter(fight.controller, [(who, {column: "1"})])
        assert rosters.write_sheet(fight.table, fight["Ada"])[column] == "1"


def test_a_character_left_to_their_player_is_told_the_hit_and_spends_nothing(job):
    job.do("Żaneta kept by player", "Żaneta takes 22 torso")
    assert "22" in job.table.encounter.log[-1].told
    job.do("Żaneta shoot Ganger range=10")
    assert state(job["Żaneta"]) == (0, 0, 8)


@every_rule_set
def test_a_rest_leaves_the_gms_own_lasting_conditions(rules):
    fight = Fight(rules)
    fight.add("Ada", player=True)
    fight.do("Ada is Cursed", f'Ada is "{fight.table.rules.sheets.conditions[0].name}"')
    cast.recover(fight.controller, ("heal", "repair", "resupply"))
    for sheet in (fight["Ada"], *fight.table.campaign.cast.values()):
        assert [condition.name for condition in sheet.conditions] == ["Cursed"]


def test_someone_who_is_down_but_alive_joins_the_next_encounter():
    fight = Fight("gunfight")
    fight.do("add Ada player", "add Bo player", "add Looter", "start")
    fight.do(f"Ada takes {fight['Ada'].full_health}", "Bo out Dead")
    assert fight.table.rules.sheets.out(fight["Ada"])
    encounters.create(fight.controller, "Docks")
    assert [c.name for c in fight.table.everyone()] == ["Ada"]
