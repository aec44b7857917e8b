"""Records as people type them, and the notes that they write into them."""

import pickle
import re
import tracemalloc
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
        (HEAD + "physical: yes\nbird a\nreveal e 4", "line 7: Say what the card shows"),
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
format: 4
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
    assert load(tmp_path / "game.txt").undo(keep_secrets=False).to_record() == NOTED


def test_a_note_outlives_its_move_and_its_line():
    undone = Match.from_record(NOTED).undo(keep_secrets=False)
    assert undone.to_record().endswith("# the opening\n# bird a  # a safe start\n# then tea\n")
    assert "# bird a  # a safe start\nbird b\n" in undone.play(0, "bird b").to_record()
    assert undone.play(0, "bird a").to_record() == NOTED
    default = Match.from_record(HEAD + "reuse_cap: 3 #as in the box\nbird a, reveal e # both")
    assert default.to_record().endswith(
        "# reuse_cap: 3  # as in the box\n\nbird a\nreveal e  # both\n"
    )


def test_names_keep_what_only_looks_like_punctuation():
    record = "game: hopp\nplayer: Zoë B.\nplayer: JOSÉ\u2019S Jr.\nseed: 1."
    assert Match.from_record(record).names == ("Zoë B.", "JOSÉ\u2019S Jr.")


def many_ponds(count):
    """Write a record in which each move ends a round, and each round has an arranged pond."""
    head = "game: hamsters\nplayer: A\nplayer: B\npond_size: 3\n"
    pond = "ponds: hippo blank blank / blank blank blank / blank blank blank\n"
    return head + pond * count + "move a1\n" * (count - 1)


def traced(job):
    """Give what a job returns, and the most bytes that it held at once."""
    tracemalloc.start()
    try:
        return job(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_many_arranged_ponds_cost_time_and_memory_in_proportion():
    def cost(count):
        match, peak = traced(lambda: Match.from_record(many_ponds(count)))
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

    def refuse():
        with pytest.raises(InvalidFormat, match="line 5"):
            Match.from_record(record)

    _, peak = traced(refuse)
    assert peak < 25 * len(record)


def test_json_keeps_the_notes_and_loads_reads_a_record(tmp_path):
    save(match := loads(NOTED), tmp_path / "game.json")
    assert load(tmp_path / "game.json").to_record() == loads(dumps(match)).to_record() == NOTED
    with pytest.raises(InvalidFormat, match="expected JSON"):
        loads(NOTED, hamsters.State)


@pytest.mark.parametrize("text", ["reveal b", "# fine\nreveal b", "seed: 9", "# \x1b[2J"])
def test_a_note_in_json_cannot_be_more_than_a_note(text):
    note = {"type": "Note", "key": "the move", "index": 1, "text": text, "beside": None}
    with pytest.raises(InvalidFormat, match="notes: "):
        from_dict(to_dict(loads(NOTED)) | {"notes": [note]})


ROUNDS = "game: hamsters\nplayer: A\nplayer: B\ndeck: blank 25\nhippos_per_round: 0\nseed: 1\n"
ACTIONS = "move a1|leave|move e5|leave|move a1|leave".split("|")  # noqa: SIM905


def numbered(numbers):
    pairs = zip(numbers.split(), ACTIONS, strict=False)
    return ROUNDS + "\n".join(f"{number}. {action}".removeprefix("-. ") for number, action in pairs)


@pytest.mark.parametrize(
    "numbers",
    ["1 2 3 4 5 6", "0 1 2 3 4 5", "1 2 3 4 1 2", "1 - 2 - 1 -", "1 1 2 2 3 3", "- - 3 4 5 6"],
)
def test_moves_may_be_numbered_by_action_by_turn_or_afresh_in_each_round(numbers):
    assert Match.from_record(numbered(numbers)) == Match.from_record(numbered("- " * 6))


@pytest.mark.parametrize(
    ("numbers", "line"),
    [
        ("1 2 4", 9),
        ("2 3", 7),
        ("1 - 3", 9),
        ("1 2 2", 9),
        ("1 2 3 3", 10),
        ("1 - 1", 9),
        ("1 2 3 2", 10),
    ],
)
def test_a_gap_or_a_repeat_in_the_numbers_is_refused_with_its_line(numbers, line):
    for record, place in (
        (numbered(numbers), line),
        (ROUNDS + " ".join(numbered(numbers).split("\n")[6:]), 7),
    ):
        with pytest.raises(InvalidFormat, match=f"line {place}: .*number"):
            Match.from_record(record)


@pytest.mark.parametrize("head", ["", HEAD, HEAD + "bird a\n"], ids=["no header", "header", "move"])
@pytest.mark.parametrize(
    "line", ["colour = red", "x", "bird a", "player: Cy", "seed: 1", "p1 resigns"]
)
def test_the_work_to_refuse_a_wrong_file_does_not_grow_with_it(head, line):
    def refuse(lines):
        with pytest.raises(InvalidFormat):
            loads(head + f"{line}\n" * lines)

    refuse(2000)
    assert work_done(lambda: refuse(20_000)) < 1.1 * work_done(lambda: refuse(2000))


@pytest.mark.parametrize("note", ["#", "# a note\n", "---", "date: today"])
def test_a_long_run_of_notes_is_read_at_once(note):
    record = HEAD + f"{note}\n" * 100_000 + MOVES
    assert work_done(lambda: Match.from_record(record)) < 50_000
    assert Match.from_record(record).to_record().count(note.strip()) == 100_000


def test_notes_with_control_characters_take_little_more_memory_than_their_escapes():
    def peak(note):
        record = HEAD + f"{note}\n" * 100_000 + MOVES
        match, most = traced(lambda: Match.from_record(record))
        assert match.to_record().count("#\\x01\n") == 100_000
        return most

    assert peak("#\x01") < 1.2 * peak("#\\x01")
