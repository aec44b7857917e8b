"""How the proofs of secrecy and of physical games report. `planted_faults.py` has their faults."""

import attrs
import pytest
from click.testing import CliRunner

from hippo_rules import hamsters, hopp
from hippo_rules.spec import command
from hippo_rules.spec.engine.checking import Scope, discharge
from hippo_rules.spec.engine.inspection import record
from hippo_rules.spec.hamsters import rules as hamsters_rules
from hippo_rules.spec.hamsters.variables import HIPPO
from hippo_rules.spec.hopp import rules as hopp_rules
from hippo_rules.spec.hopp.variables import Size
from hippo_rules.spec.proofs import NotProved
from hippo_rules.spec.symbolic.values import Unsupported
from tests.spec import secrecy_faults
from tests.spec.model_faults.fault import Fault
from tests.spec.refuting import SMALL, part_of


def test_a_leak_is_shown_with_both_states():
    [subject] = SMALL["hopp"].subjects()
    with secrecy_faults.seat_1_always_recalls.planted(), pytest.raises(NotProved) as failure:
        discharge(subject, part_of(subject, "view"))
    reason, _, seat, recall, state, _, twin = str(failure.value).splitlines()
    assert reason.endswith("View.circle is not the twin's")
    assert (seat, recall) == ("  seat = 1", "  recall = False")
    texts = state.removeprefix("  state = "), twin.removeprefix("  twin = ")
    one, other = (eval(text, vars(hopp).copy()) for text in texts)
    assert hopp.view(one, 1) == hopp.view(other, 1)
    assert hopp.view(one, 1, recall=True) != hopp.view(other, 1, recall=True)


@pytest.mark.parametrize(
    ("game", "formula", "swap"),
    [
        ("hopp", hopp_rules.flip_back, lambda s: (s.taken, s.before.pile[0])),
        ("hamsters", hamsters_rules.hippo_reveal, lambda s: (s.tile, s.deal[0])),
    ],
)
def test_a_rule_of_the_model_may_not_look_at_a_hidden_card(game, formula, swap):
    [sound] = SMALL[game].subjects()
    subject = type(sound)(Fault("", formula, swap).planted_in(sound.model), sound.players)
    with pytest.raises(NotProved, match=r"^\S+ is not the twin's"):
        discharge(subject, part_of(subject, "the events of twins"))


def test_an_event_may_not_depend_on_the_next_pond(monkeypatch):
    [subject] = SMALL["hamsters"].subjects()
    telling = [(subject.s.after.tiles[0] == HIPPO, hamsters.TurnStarted(0))]
    monkeypatch.setattr(subject.mapping, "events", lambda run: telling)
    subject.steps &= subject.s.deals & subject.s.before.face_up[0]
    with pytest.raises(NotProved, match="an event is not the twin's"):
        discharge(subject, part_of(subject, "the events of twins"))


def test_a_new_field_of_an_event_cannot_go_unchecked():
    telling = attrs.make_class("GapRefilled", ["slot", "value"])
    with pytest.raises(Unsupported, match=r"GapRefilled\.value, which the mapping does not name"):
        record(telling, 0)


def test_physical_games_have_a_line_of_their_own(monkeypatch):
    monkeypatch.setattr(command, "USUAL", [Scope("hopp", Size(3, 1, 2), [2], physical=True)])
    result = CliRunner().invoke(command.main, ["--engine", "hopp", "--jobs", "1"])
    assert result.output.splitlines()[1:-1] == [
        "proved hopp.engine.physical (3 + 1 cards, 2 players)"
    ]
