import attrs
import pytest

from hippo_rules import (
    RULES,
    Basis,
    IllegalAction,
    InvalidFormat,
    InvalidSetup,
    Match,
    Outcome,
    Rule,
    Statement,
    Violation,
    Withdrawal,
    hamsters,
    hopp,
)
from hippo_rules.render import describe
from tests.render.tables import NAMES

B2 = hamsters.Pad(1, 1)


@pytest.mark.parametrize(
    ("event", "lang", "sentence"),
    [
        (hamsters.FlowersFound(0, 1), "en", "Ana gains 1 flower."),
        (hamsters.FlowersFound(0, 2), "en", "Ana gains 2 flowers."),
        (hamsters.FlowersFound(0, 11), "de", "Ana bekommt 11 Blüten."),
        (hamsters.HamsterLeft(1, B2, 0), "en", "Ben goes ashore from b2 and banks no flowers."),
        (hamsters.FlowerStolen(2, 0), "en", "Chloé steals a flower from Ana."),
        (hamsters.PadPeeked(0, B2, 0), "en", "Ana peeks under b2 for free."),
        (hamsters.HamsterMoved(0, None, B2, False, 1), "en", "Ana enters the pond on b2."),
        (hopp.PointsScored(0, (1,), 0), "en", "Ana scores 0 points for passing the card on b."),
        (hopp.PointsScored(0, (1,), 0), "fr", "Ana marque 0 point en survolant la carte en b."),
        (Withdrawal(1), "en", "Ben withdraws."),
        (Withdrawal(0), "de", "Ana steigt aus."),
        (Withdrawal(2), "fr", "Chloé se retire."),
        (hopp.Withdrew(1), "en", "Ben withdraws from the game."),
        (hamsters.Withdrew(2), "fr", "Chloé se retire de la partie."),
        (hamsters.FlowersLost(0, 2, "withdrawal"), "de", "Ana lässt 2 Blüten zurück."),
        (
            hamsters.GameEnded(Outcome((9, 2), (1,))),
            "en",
            "The game is over. Ben wins with 2 flowers.",
        ),
        (hopp.BirdHopped(18, (0, 1)), "en", "The bird hops 2 slots, from s to b."),
        (hopp.CardsTurnedBack((0,)), "de", "Die Karte auf a wird wieder verdeckt."),
        (
            hopp.CardsTurnedBack((0, 2, 4)),
            "de",
            "Die Karten auf a, c und e werden wieder verdeckt.",
        ),
        (
            hopp.GameEnded(Outcome((-3, -1), (1,))),
            "en",
            "The game is over. Ben wins with -1 point.",
        ),
        (
            hopp.GameEnded(Outcome((5, 3, 5), (0, 2))),
            "de",
            "Das Spiel ist zu Ende. Ana und Chloé gewinnen gemeinsam mit 5 Punkten.",
        ),
    ],
)
def test_worked_sentences(event, lang, sentence):
    assert describe(event, NAMES, lang) == sentence


@pytest.mark.parametrize("names", [None, ["Ana"], ["Ana", " \t"], ["Ana", "\u200d"]])
def test_a_seat_without_a_name_has_a_number(names):
    assert describe(hopp.TurnStarted(1), names) == "Player 2 is to move."


def test_a_refusal_of_a_match_names_both_players():
    with pytest.raises(IllegalAction) as caught:
        Match.start("hopp", 2, seed=1).play(1, "bird a")
    violation, names = caught.value.violation, ["player 2", "ben"]
    swapped = violation.message.replace("player 2", "ben").replace("player 1", "player 2")
    assert describe(violation, names) == swapped != violation.message
    assert describe(violation, names, "de") == "player 2 ist am Zug, nicht ben."


def test_a_seat_beyond_the_table_keeps_its_number():
    violation = hopp.refusals.NO_SUCH_OWNER(owner=4)
    assert describe(violation, ["Ana", "Ben"]) == violation.message
    assert describe(violation, ["Ana", "Ben"], "de") == "Spieler 5 spielt nicht mit."


@pytest.mark.parametrize(
    "violation",
    [
        Violation("game-over", "nim.end", "No {match} is left."),
        Violation("card-face-up", "hopp.reveal", "It lacks its slot."),
        Violation("peek-too-dear", "hamsters.peek", "Odd.", {"cost": "much", "carried": 0}),
    ],
)
def test_an_unknown_violation_keeps_its_message(violation):
    assert describe(violation, NAMES, "fr") == violation.message


def test_a_violation_from_elsewhere_cannot_steer_a_terminal():
    violation = Violation("card-face-up", "hopp.reveal", "a\x1b\n", {"slot": "\x1b"})
    assert describe(violation) == r"a\x1b\n"
    assert describe(violation, lang="de") == r"Die Karte auf \x1b liegt schon offen."


def test_ascii_only_respells_words_and_names():
    sentence = describe(hamsters.FlowersFound(0, 2), ["Chloé 河"], "de", ascii_only=True)
    assert sentence == "Chloe ? bekommt 2 Blueten."


def test_a_rule_is_its_title_and_a_line_for_each_statement():
    rule = RULES["hopp.refill"]
    assert describe(rule).split("\n") == [rule.title, *(it.text for it in rule.statements)]
    assert describe(rule, lang="de", ascii_only=True).split("\n")[:2] == [
        "Die Luecke fuellen",
        "Die oberste Karte des Stapels ersetzt die genommene.",
    ]


def test_how_to_play_is_a_title_the_story_and_the_steps():
    title, story, *steps = describe(hamsters.INFO, lang="fr").split("\n")
    assert title == "Comment jouer à Hamsters vs. Hippos"
    assert "zoo" in story
    assert "diagonales" in steps[1]


@pytest.mark.parametrize("rule_id", ["nim.take", "hopp.refill"])
def test_another_game_keeps_its_english_on_safe_lines(rule_id):
    rule = Rule(rule_id, "Taking", (Statement(Basis.RULING, "Take {one}\n\x1b."),))
    assert describe(rule, lang="de") == "Taking\n" + r"Take {one}\n\x1b."
    info = attrs.evolve(hopp.INFO, title="Nim", rules=(rule,))
    assert describe(info, lang="de") == "Nim\n" + r"Take {one}\n\x1b."


@attrs.frozen
class TurnStarted:
    game = "nim"
    seat: int


@pytest.mark.parametrize(
    "other", [TurnStarted(0), hopp.Options(), None, "text", hamsters.ChoiceOffered(0, "blank")]
)
def test_anything_else_is_refused(other):
    with pytest.raises(InvalidFormat, match=r"^event_or_violation: expected a Violation, or an"):
        describe(other)


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ({"lang": "../en"}, r"lang: expected one of en, .*de, .*got '\.\./en'"),
        ({"lang": ["en"]}, "lang: expected"),
        ({"names": "Ana"}, "names: expected a list"),
        ({"names": ["Ana", 2]}, r"names\[1\]: expected a str, got 2"),
        ({"ascii_only": "yes"}, "ascii_only: expected a bool"),
    ],
)
def test_bad_arguments_are_named(arguments, problem):
    with pytest.raises(InvalidSetup, match=problem):
        describe(hopp.TurnStarted(0), **arguments)
