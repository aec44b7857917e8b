import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hippo_rules import InvalidFormat, InvalidSetup, Match, hamsters, hopp, testing
from tests.mutants import mutated_text

RECORD = """game: hopp
player: Zoë Müller
player: Team #1: Ben, Cy
seed: 7
penalty_cost: 3

bird a
reveal e
"""
MATCH = (
    Match.start(
        "hopp", ["Zoë Müller", "Team #1: Ben, Cy"], seed=7, options=hopp.Options(penalty_cost=3)
    )
    .play(0, "bird a")
    .play(0, "reveal e")
)


def test_what_is_written():
    assert MATCH.to_record() == "format: 4\n" + RECORD


@pytest.mark.parametrize(
    "record",
    [
        RECORD,
        "\ufeff" + RECORD,
        RECORD.encode("utf-8-sig"),
        RECORD.replace("\n", "\r\n"),
        RECORD.replace("\n", "\r"),
        RECORD.replace("\n", "  \n\n\t"),
        RECORD.replace("\n", "  # a comment: really\n"),
        RECORD.replace(" ", "\t"),
        RECORD.replace(" ", "\xa0"),
        RECORD.replace("game:", "game :").replace("seed: ", "seed  :"),
        RECORD.replace("game: hopp", "# A game\nGAME: Hippo Hopp").replace("bird a", "BIRD A"),
        RECORD.replace("penalty_cost", "Penalty Cost").replace("player", "Player"),
        RECORD.replace("bird", "1. bird").replace("reveal", "2)reveal"),
        RECORD.replace("Zoë Müller", '"Zoë Müller" #first'),
        RECORD.replace("hopp", '"hopp"').replace("7", "7\u200b").replace("l e", "l e\u200b"),
        RECORD.rstrip(),
        RECORD + "\x1a",
    ],
    ids=lambda record: "",
)
def test_it_reads_the_same_however_it_was_saved(record):
    assert Match.from_record(record) == MATCH


@given(data=st.data())
def test_any_match_reads_back(game, data):
    match = data.draw(testing.matches(game, max_steps=60))
    assert Match.from_record(match.to_record().encode()) == match


@settings(max_examples=settings().max_examples * 8)
@given(st.text(st.sampled_from(' \xa0#:,"\\a\u200b\u200d\ufeffé') | st.characters(), max_size=6))
def test_a_name_survives_or_is_refused_at_the_start(name):
    try:
        match = Match.start("hopp", [name, "Ben"], seed=0)
    except InvalidSetup:
        return
    assert Match.from_record(match.to_record()).names == (name, "Ben")


@pytest.mark.parametrize("name", ["Ana\u200b", "\ufeff", '"Ana"', "# 1", "A \\ #", "\xa0A  B "])
def test_an_awkward_name_survives(name):
    match = Match.start("hopp", [name, "Ben"], seed=0)
    assert Match.from_record(match.to_record()) == match


def test_a_flood_of_line_ends_is_read_in_one_pass():
    assert Match.from_record(RECORD.replace("bird a", "\r" * 1_000_000 + "bird a")) == MATCH


def test_an_empty_deal_does_not_stand_in_for_the_seed():
    with pytest.raises(InvalidFormat, match="no line 'seed"):
        Match.from_record("game: Hamsters vs Hippos\nplayer: A\nplayer: B\nponds:")


def test_arranged_deals_read_back():
    rows = [["hippo", "blank", "steal"], ["lotus"] * 3, ["double_lotus"] * 3]
    small = hamsters.Options(pond_size=3)
    for match in (
        Match.start("hopp", 2, cards=hopp.Options().deck[::-1]),
        Match.start("hamsters", 2, options=small, ponds=[rows, rows[::-1]]).play(0, "move a1"),
        Match.start("hamsters", 2, ponds=[]),
    ):
        assert Match.from_record(match.to_record()) == match


def test_options_and_an_arranged_deal_as_a_person_types_them():
    match = Match.from_record("""Game: Hamsters
        Player: Ana
        Player: Ben
        Deck: Blank = 8, double lotus: 2
        Pond size: 3
        Hippos per round: [1, 2]
        Peek cost: None
        Leaving is a move: Yes
        Tie break: "Shared"
        Ponds: Hippo, blank, blank / blank blank blank / blank blank DOUBLE_LOTUS""")
    assert match.options == hamsters.Options(
        deck={"blank": 8, "double_lotus": 2},
        pond_size=3,
        hippos_per_round=(1, 2),
        peek_cost=None,
        leaving_is_a_move=True,
        tie_break="shared",
    )
    assert (match.state.pond[0][0], match.state.pond[2][2], match.seed) == (
        "hippo",
        "double_lotus",
        0,
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "reveal e",
            "reveal e\nreveal e",
            "line 9: The card on e is already face up. (rule hopp.reveal)",
        ),
        ("reveal e", "reveal 5", "line 8: action: expected something like 'reveal e'"),
        (
            "penalty_cost",
            "penalty_cots",
            "line 5: unknown key 'penalty_cots': did you mean 'penalty_cost'?",
        ),
        ("game", "gaem", "line 1: unknown key 'gaem': did you mean 'game'?"),
        ("penalty_cost", "xyz", "line 5: unknown key 'xyz': expected one of format, game"),
        (
            "cost: 3",
            "cost: 3.5",
            "line 5: penalty_cost: expected an integer from 0 to 100, got '3.5'",
        ),
        ("penalty_cost: 3", "circle_size: 5", "line 5: deck: expected values from 1 to 4"),
        ("penalty_cost: 3", "cards: 1 2 3", "line 5: cards: expected the 28 cards"),
        ("penalty_cost: 3", "seed: 8", "line 5: seed was already given on line 4"),
        ("penalty_cost: 3", "format: 5", "line 5: format 5 is newer than this release"),
        ("seed: 7", "seed: -7", "line 4: seed: expected an integer from 0"),
        ("seed: 7", "", "line 7: expected a line 'seed: ...' before the moves"),
        (
            "seed: 7",
            "seed 7",
            "line 5: penalty_cost must come before the first move, which is 'seed 7'",
        ),
        ("game: hopp", "game: chess", "line 1: game: expected one of hopp, hamsters"),
        ("player: Zoë Müller", "", "line 3: players: expected 2 to 4 names, got 1"),
        ("Zoë", "Zo\x1b", "line 2: player: expected a name without control characters"),
        ("Zoë", "Zo\x1c", "line 2: player: expected a name without control characters"),
        (RECORD, "", "the record has no line 'game: ...'"),
    ],
)
def test_an_error_gives_the_line_and_the_cause(old, new, message):
    with pytest.raises(InvalidFormat, match=re.escape(message)):
        Match.from_record(RECORD.replace(old, new))


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (b"\x81\x8d", "line 1: this is not UTF-8"),
        (None, "text or bytes"),
        ("#" * 4_000_001, "too large"),
    ],
    ids=["binary", "none", "large"],
)
def test_what_is_no_record_is_refused(record, message):
    with pytest.raises(InvalidFormat, match=message):
        Match.from_record(record)


@pytest.mark.parametrize("line", ["\x1b", "\x1b # odd", "--\x00--", "date\x1f: today"])
def test_a_note_with_a_control_character_is_saved_as_a_comment(line):
    match = Match.from_record(f"game: hopp\nplayer: Ana\nplayer: Ben\nseed: 7\nbird a\n{line}")
    record = match.to_record()
    assert record.splitlines()[-1].startswith("# ")
    assert Match.from_record(record).to_record() == record


def test_a_control_character_does_not_join_a_comment_to_a_name():
    match = Match.from_record("game: hopp\nplayer: Ana #\x0cnew\nplayer: Ben\nseed: 7")
    assert Match.from_record(match.to_record()).names == match.names == ("Ana", "Ben")


@given(data=st.data())
def test_a_damaged_record_loads_or_gets_invalid_format(game, data):
    record = data.draw(testing.matches(game, max_steps=6)).to_record()
    for damaged in data.draw(st.lists(mutated_text(record), min_size=10, max_size=10)):
        try:
            match = Match.from_record(damaged)
        except InvalidFormat as error:
            assert str(error).isprintable()  # noqa: PT017
        else:
            assert Match.from_record(match.to_record()) == match


@pytest.mark.parametrize(
    ("record", "line"),
    [
        (RECORD.replace("Zoë Müller", "Łukasz").encode("cp1250"), 2),
        (RECORD.replace("\n", "\r").encode("utf-8-sig") + b"# caf\xe9", 9),
        *((RECORD.encode(encoding), 1) for encoding in ("utf-16", "utf-16-le", "utf-32-be")),
    ],
    ids=lambda record: "",
)
def test_what_is_not_utf_8_is_refused_with_its_line(record, line):
    with pytest.raises(InvalidFormat, match=f"line {line}: this is not UTF-8. Save the file as"):
        Match.from_record(record)
