"""A fight without the window, played by typed commands on given dice."""

from tracker.control.commands import parser
from tracker.control.commands.script import entry_lines, read_faces, run_script
from tracker.control.play.controller import Controller
from tracker.core.actions.combatants import Enlist
from tracker.core.dice.questions import Answer, Choice, Confirm
from tracker.core.dice.typed_results import read_answer
from tracker.rules.registry import rule_set
from tracker.storage.campaign.samples import load_sample
from tracker.storage.importers.reader import read_path


class Fight:
    def __init__(self, rules="cinematic", *, sample=False, seed=1, **settings):
        campaign = load_sample(rules) if sample else rule_set(rules).new_campaign("Test")
        campaign = campaign.with_encounter(campaign.encounter.but(seed=seed))
        self.controller = Controller(campaign.but(settings=campaign.settings.but(**settings)))

    @property
    def table(self):
        return self.controller.table

    def __getitem__(self, name):
        return next(c for c in self.table.everyone() if c.name == name)

    def add(self, name, kind=None, **sheet):
        rules = self.controller.rules
        blank = rules.sheets.new_combatant("", name, kind or rules.schema.kinds[0]).but(**sheet)
        self.submit(Enlist(sheets=(blank.model_dump(mode="json"),)))
        return self.table.everyone()[-1].id

    def bring_in(self, roster):
        self.submit(Enlist(sheets=tuple(read_path(self.table, roster).checked().sheets)))

    def edit(self, name, /, **changes):
        table = type(self.table)(self.controller.rules, self.controller.campaign)
        table.update(self[name].id, **changes)
        self.controller.change("editing", table.result())

    def do(self, *lines, dice=""):
        """Choices take their default and warnings are passed. Dice left over are a refusal."""
        return "\n".join(run_script(self.controller, lines, read_faces(dice)))

    def submit(self, action, dice=""):
        faces = read_faces(dice)
        played = self.controller.submit(action, faces)
        assert not faces, f"dice left over: {faces}"
        return played

    def begin(self, line):
        """As the window would: it stops at the first question for a person."""
        return self.controller.submit(parser.parse(self.table, line))

    def terms(self, line):
        """The modifiers that the action bar would show."""
        return dict(parser.parse(self.table, line).preview(self.table).terms)

    @property
    def questions(self):
        return list(self.controller.pending.result.request.values()) if self.controller.pending else []

    def reply(self, *texts):
        """One text per waiting question, in order: dice as typed, or a choice's labels joined by commas."""
        answers = {}
        for (key, question), text in zip(self.controller.pending.result.request.items(), texts, strict=False):
            if isinstance(question, Choice):
                values = {self.table.encounter.named(label): value for value, label in question.options}
                # What follows a label's colon explains it, and may be left out.
                values = {label.split(":")[0]: value for label, value in values.items()} | values
                answers[key] = Answer(picked=tuple(values[label] for label in text.split(", ") if label))
            else:
                answers[key] = Answer() if isinstance(question, Confirm) else read_answer(question, text)
        return self.controller.answer(answers)

    @property
    def actor(self):
        slot = self.table.encounter.slot
        return ", ".join(self.table.get(who).name for who in slot.members) if slot else None

    @property
    def order(self):
        return [self.table.get(slot.members[0]).name for slot in self.table.encounter.order]

    @property
    def log(self):
        encounter = self.table.encounter
        return "\n".join(line for entry in encounter.log for line in entry_lines(encounter, entry))
