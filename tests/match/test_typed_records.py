"""Records as people type them, and the notes that they write into them."""

import pickle
import re
import tracemalloc
import warnings
from itertools import product

import pytest

from hippo_rules import (
    InvalidFormat,
    Match,
    dumps,
    from_dict,
    hamsters,
    load,
    loads,
    parse_options,
    save,
    to_dict,
)
from tests.match.test_matches import work_done

HEAD = "game: hopp\nplayer: Ana\nplayer: Ben\nseed: 7\n"
POND = HEAD.replace("hopp", "hamsters")
CLEAN = Match.from_record(HEAD + "bird a\nreveal e\nreveal c\n")
MOVES = "bird a\nreveal e\nreveal c"


@pytest.mark.parametrize(
    "record",
    [
        *(
            HEAD + moves
            for moves in (
                "1. bird a 2. reveal e 3. reveal c",
                "1.bird a 2)reveal e\n3: reveal c.",
                "bird a reveal e reveal c",
                "1 bird a 2 reveal e 3 reveal c",
                "bird: a\nreveal: e\nreveal (c)",
                "- bird a\n* reveal e!\n\u2022 reveal c?!",
                "Moves:\n-----\n" + MOVES + "\nResult: nobody yet",
                *(MOVES.replace("\n", mark) for mark in [", ", ";", " | ", " - ", " -> ", " / "]),
                *(MOVES.replace("\n", mark) for mark in [",\n", ".\n", " \u2192 ", "\u3001"]),
            )
        ),
        *(
            f"{title}\n{HEAD}{MOVES}"
            for title in (
                "Sunday game",
                "Game night\n====\n",
                "Club cup: final",
                "```",
                "2026",
                "Deck night",
                "Sunday: game night",
                "Club night 19:30",
                "Ana - Ben 3:2",
                "Round 3",
                "Game 3: the final",
                "[Club night]",
            )
        ),
        "Date: 2026-12-25\n" + HEAD + "event = Club night\n" + MOVES,
        *(HEAD.replace(": ", mark) + MOVES for mark in (" = ", "=", "\uff1a")),
        *(HEAD.replace("\n", mark) + MOVES for mark in (",\n", ";\n", ".\n", "\n- ")),
    ],
)
def test_it_gives_the_match_of_a_clean_record(record, tmp_path):
    match = Match.from_record(record)
    assert (match, match.token) == (CLEAN, CLEAN.token)
    save(match, tmp_path / "game.txt")
    assert load(tmp_path / "game.txt").to_record() == match.to_record()


@pytest.mark.parametrize("title", ["Round 3", "Pond night 2", "Hippos: the rematch"])
def test_a_title_may_share_a_word_with_an_option(title):
    assert Match.from_record(f"{title}\n{POND}") == Match.from_record(POND)


@pytest.mark.parametrize(
    ("line", "head"),
    [
        *product(["Player 1: Cy", "player3: Cy", "p3: Cy", "starter: p2", "seed 9"], [HEAD, POND]),
        *product(["cap = 2", "house rules: penalty_cost 3", "penalty cots 5"], [HEAD]),
        *product(["tie: shared", "tie_brake shared", "hippos = 2 4", "peek cost two"], [POND]),
        *product(["tiles: blank 30, double lotus 9", "deck blank 30"], [POND]),
    ],
)
def test_a_setting_above_the_header_does_not_pass_for_a_title(line, head):
    with pytest.raises(InvalidFormat, match=r"line 1: (unknown key|expected a known key)"):
        Match.from_record(f"{line}\n{head}")


def test_a_number_that_belongs_to_a_move_is_not_taken_for_a_moves_number():
    head = HEAD.replace("7", "233")
    moves = "bird p|reveal c|reveal f|reveal o|reveal e|reveal j|reveal q|reuse p2 4|reveal a"
    clean = Match.from_record(head + moves.replace("|", "\n"))
    numbered = " ".join(f"{at}. {move}" for at, move in enumerate(moves.split("|"), 1))
    for typed in moves.replace("|", ". "), numbered:
        assert Match.from_record(head + typed) == clean


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ("penalty_cots: 3\n" + HEAD, "line 1: unknown key 'penalty_cots': did you mean"),
        (HEAD + "penalty cots = 3", "line 5: unknown key 'penalty_cots': did you mean"),
        ("hippos_per_round: 1 2\n" + HEAD, "line 1: unknown key 'hippos_per_round'"),
        (HEAD + "p3 resigns", "line 5: there is no p3 in this game"),
        (HEAD + "start_position: {}", "line 4: seed cannot be given beside a position"),
        (POND + "physical: yes\nmove a1 = lotos, end", "line 6: tile: expected one of blank, "),
        (HEAD + "physical: yes\nbird a\nreveal e 4", "A card's name follows an equals sign"),
        (HEAD + "bird a\n// reveal f", "line 6: action: expected"),
        (HEAD + "bird a\n~~reveal f~~", "line 6: action: expected"),
        (HEAD + "player: Cy\n" * 5, "line 9: players: expected 2 to 4 names, got 7"),
        ("cap: 1\n" + HEAD, "line 1: unknown key 'cap'"),
        ("penalty cost 3\n" + HEAD, "line 1: expected a known key, a colon and a value"),
        ("bird a\n" + HEAD, "line 2: game must come before the first move, which is 'bird a'"),
        (HEAD + "bird a, reveal e 4", "line 5: action: expected something like"),
        (HEAD + "bird a, reveal e, jump", "got 'jump'"),
        (HEAD + "bird a\n\nThe rematch\n" + HEAD, "line 8: a second game begins here"),
    ],
)
def test_what_could_be_misread_is_refused(record, message):
    with pytest.raises(InvalidFormat, match=re.escape(message)):
        Match.from_record(record)


NOTED = """Sunday game
# club night
format: 1
game: hopp
player: Ana  # the host
# her guest:
player: Team #1
seed: 7
date: 2026-12-25

# the opening
bird a  # a safe start
# then tea
"""


def test_notes_stay_in_their_places(tmp_path):
    match = Match.from_record(NOTED)
    assert match.to_record() == NOTED
    save(pickle.loads(pickle.dumps(match.play(0, "reveal e"))), tmp_path / "game.txt")
    assert load(tmp_path / "game.txt").to_record() == NOTED + "reveal e\n"
    assert load(tmp_path / "game.txt").undo().to_record() == NOTED


def test_a_note_outlives_its_move_and_its_line():
    undone = Match.from_record(NOTED).undo()
    assert undone.to_record().endswith("# the opening\n# bird a  # a safe start\n# then tea\n")
    assert "# bird a  # a safe start\nbird b\n" in undone.play(0, "bird b").to_record()
    assert undone.play(0, "bird a").to_record() == NOTED
    default = Match.from_record(HEAD + "reuse_cap: 3 #as in the box\nbird a, reveal e # both")
    assert default.to_record().endswith(
        "# reuse_cap: 3  # as in the box\n\nbird a\nreveal e  # both\n"
    )


def test_a_stray_byte_garbles_nothing_else_and_is_reported():
    record = (HEAD.replace("Ana", "Zoë") + "bird a").encode() + b"  # caf\xe9"
    with pytest.warns(
        UnicodeWarning, match="line 5 is the first that is not UTF-8, so Windows-1252"
    ):
        match = Match.from_record(record)
    assert match.names[0] == "Zoë"
    assert match.to_record().endswith("# café\n")
    with warnings.catch_warnings(action="error"):
        assert Match.from_record(match.to_record().encode("utf-32-be")) == match
    with pytest.raises(InvalidFormat, match="not text in utf-16: see byte"):
        Match.from_record(HEAD.encode("utf-16")[:-1])


@pytest.mark.parametrize("note", ["Café night\n", "event: café\n", "# café\n"])
def test_a_stray_byte_in_any_note_spares_the_names_and_warns_the_caller(note):
    with pytest.warns(UnicodeWarning, match="line 1 .*afé") as warned:
        match = Match.from_record(note.encode("cp1252") + HEAD.replace("Ana", "Zoë").encode())
    assert (match.names[0], warned[0].filename) == ("Zoë", __file__)


def test_names_keep_what_only_looks_like_punctuation_or_utf_8():
    record = "game: hopp\nplayer: Zoë B.\nplayer: JOSÉ\u2019S Jr.\nseed: 1."
    assert Match.from_record(record.encode("cp1252")).names == ("Zoë B.", "JOSÉ\u2019S Jr.")
    stray = HEAD.replace("Ana", "Zoë # caf\udce9").encode(errors="surrogateescape")
    assert Match.from_record(stray).names[0] == "Zoë"


def many_ponds(count):
    """Write a record in which each move ends a round, and each round has an arranged pond."""
    head = "game: hamsters\nplayer: A\nplayer: B\npond_size: 3\n"
    pond = "ponds: hippo blank blank / blank blank blank / blank blank blank\n"
    return head + pond * count + "move a1\n" * (count - 1)


def test_many_arranged_ponds_cost_time_and_memory_in_proportion():
    def cost(count):
        tracemalloc.start()
        match = Match.from_record(many_ponds(count))
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert match.state.round == count
        return peak

    assert cost(6000) < 4 * cost(2000)


def test_the_ponds_that_are_left_behave_as_a_tuple():
    match = Match.from_record(many_ponds(1010))
    state, first = match.state_at(2), match.state_at(0).next_ponds
    assert (state.next_ponds, state.next_ponds[-2:]) == (first[2:], first[-2:])
    assert (repr(state.next_ponds), state.next_ponds + first) == (
        repr(first[2:]),
        first[2:] + first,
    )
    assert (first[0],) + state.next_ponds == first[1:]  # noqa: RUF005
    assert {loads(dumps(state)), pickle.loads(pickle.dumps(state))} == {state}


@pytest.mark.parametrize(
    "line", ["cards:{}", "deck:{}", "ponds: blank{}", "hippos_per_round:{}", "deck: a{}"]
)
def test_an_oversized_line_is_refused_without_a_look_at_its_items(line):
    game = "hopp" if line in ("cards:{}", "deck:{}") else "hamsters"
    items = " 1 a" * 100_000 + " 1" if "a{}" in line else " 1" * 200_000

    def refuse():
        with pytest.raises(InvalidFormat, match="line 5"):
            Match.from_record(HEAD.replace("hopp", game) + line.format(items))

    assert work_done(refuse) < 50_000


@pytest.mark.parametrize("field", ["hamsters", "face_down", "pond"])
def test_an_oversized_field_is_refused_after_its_first_items(field):
    data = to_dict(hamsters.new_game(2))
    with pytest.raises(InvalidFormat, match=f"{field}: expected a list of 0 to 1000 items"):
        from_dict(data | {field: data[field][:1] * 20_000})


@pytest.mark.parametrize(
    "start", [Match.start("hopp", 2, physical=True), Match.from_state(CLEAN.state)]
)
def test_a_bad_match_id_is_blamed_on_its_own_line(start):
    record = re.sub("match_id: .*", "match_id: abc", start.to_record())
    with pytest.raises(InvalidFormat, match=r"line 5: match_id: expected an integer .* got 'abc'"):
        Match.from_record(record)


@pytest.mark.parametrize("title", ["Game: Sunday", "GAME = 2", "Game: Hippo Hopp"])
def test_a_title_may_begin_like_the_games_line(title):
    match = Match.from_record(f"{title}\n{HEAD}{MOVES}")
    assert match == CLEAN == Match.from_record(match.to_record())
    assert match.to_record().startswith(f"{title}\n")


@pytest.mark.parametrize("seat", ["p2", "P 2.", '"p2"', "1"])
def test_the_first_seat_may_be_named_as_on_the_board(seat):
    assert Match.from_record(f"{HEAD}first_seat: {seat}").state.to_move == 1


@pytest.mark.parametrize("seat", ["p2", "P2  # Ben", '"P2"', "'p2'"])
def test_so_may_that_of_an_options_file(seat):
    assert parse_options("hamsters", f"first_seat = {seat}").first_seat == 1


@pytest.mark.parametrize(
    ("start", "filling", "end"),
    [
        ('player: "', "a", '"'),
        ('player: "', '\\"', '"'),
        ("", "a ", ""),
        ("", "a ", ": 1"),
        ("ponds: ", "a/", ""),
    ],
)
def test_a_huge_line_is_refused_in_little_memory(start, filling, end):
    record = POND + start + filling * (400_000 // len(filling)) + end
    tracemalloc.start()
    with pytest.raises(InvalidFormat, match="line 5"):
        Match.from_record(record)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 25 * len(record)
