"""The rules of Hippo Hopp in words."""

from hippo_rules.core.rule import Basis, rule

DESCRIBED, PUBLIC, RULING = Basis.DESCRIPTION, Basis.PUBLIC_PAGE, Basis.RULING

RULES = (
    rule(
        "hopp.setup",
        "Setting up",
        (PUBLIC, "Two to four people play, with 28 cards that show values from 1 to 8."),
        (RULING, "The values 1 to 4 come four times each, and 5 to 8 three times each."),
        (DESCRIBED, "Nineteen cards are laid face up in a circle, and the others make a pile."),
        (PUBLIC, "The pile lies face down."),
        (RULING, "Slots count clockwise from 0. Seat 0 begins, and play passes up the seats."),
    ),
    rule(
        "hopp.memorise",
        "The opening look",
        (DESCRIBED, "All players study the circle."),
        (DESCRIBED, "Its cards are then turned face down, and the bird is put on any of them."),
        (RULING, "Seat 0 does both in one action, and goes on to take the first turn."),
    ),
    rule(
        "hopp.reveal",
        "Revealing a card",
        (DESCRIBED, "The player turns up one face-down card of the circle."),
        (RULING, "It may be the card that the bird sits on."),
        (DESCRIBED, "The bird hops that many slots clockwise. Face-up cards count like the rest."),
        (RULING, "The card is face up at once, so this very hop can pass it or land on it."),
    ),
    rule(
        "hopp.penalty-reuse",
        "Reusing a penalty card",
        (DESCRIBED, "Instead of revealing, the player may hop by an opponent's penalty card."),
        (DESCRIBED, "The opponent is rid of that card, and the hop is worth at most 3 points."),
        (PUBLIC, "The card is out of the game."),
        (RULING, "Such a hop can end in a catch like any other."),
        (RULING, "An opponent's cards of equal value are a single choice."),
    ),
    rule(
        "hopp.passing-points",
        "Passing points",
        (DESCRIBED, "A safe hop earns a point for every face-up card that the bird passes."),
        (RULING, "Neither the slot that it leaves nor the one that it reaches is passed."),
        (RULING, "Points never run out."),
    ),
    rule(
        "hopp.bird-landing",
        "Bird landing",
        (DESCRIBED, "The bird is safe on a face-down card, and caught on a face-up one."),
        (DESCRIBED, "A catch earns no points, and the player keeps that card as a penalty card."),
        (PUBLIC, "Everyone can see the penalty cards."),
    ),
    rule(
        "hopp.flip-back",
        "Flip-back",
        (DESCRIBED, "After a catch, the face-up cards no higher than the one taken turn down."),
    ),
    rule(
        "hopp.refill",
        "Refilling the gap",
        (DESCRIBED, "The card taken is replaced from the top of the pile."),
        (PUBLIC, "The new card lies face down."),
        (RULING, "Nobody gets to see it, and the bird sits on it."),
    ),
    rule(
        "hopp.game-end",
        "The end of the game",
        (DESCRIBED, "The game ends with a catch that finds the pile empty, which is the tenth."),
        (RULING, "That card still counts as a penalty, cards still turn back, and the gap stays."),
    ),
    rule(
        "hopp.scoring",
        "Scoring",
        (DESCRIBED, "Each penalty card still held takes 2 off its holder's points."),
        (RULING, "A score can fall below zero."),
        (PUBLIC, "Whoever scores highest wins."),
        (RULING, "Players tied for the highest score win together."),
    ),
)
