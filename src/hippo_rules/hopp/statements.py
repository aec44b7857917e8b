"""The rules of Hippo Hopp in words. `render/languages/` has their translations."""

from hippo_rules.core.rule import Basis, rule

DESCRIBED, PUBLIC, RULING = Basis.DESCRIPTION, Basis.PUBLIC_PAGE, Basis.RULING

RULES = (
    rule(
        "hopp.setup",
        "Setting up",
        (PUBLIC, "The game is for 2 to 4 players, and has 28 cards with values from 1 to 8."),
        (RULING, "The values 1 to 4 come four times each, and 5 to 8 three times each."),
        (DESCRIBED, "A circle of 19 cards is laid face up, and the other cards make a pile."),
        (PUBLIC, "The pile lies face down."),
        (RULING, "The places in the circle are called slots, and lettered clockwise from a to s."),
        (DESCRIBED, "One player starts."),
        (RULING, "That is player 1, unless the option first_seat names another seat."),
        (RULING, "The players then take turns in the order of their seats."),
    ),
    rule(
        "hopp.memorise",
        "The opening look",
        (DESCRIBED, "Everyone takes a brief look at the circle, and tries to memorise it."),
        (DESCRIBED, "Its cards are then turned face down, and the bird is put on any of them."),
        (RULING, "The starting player does both in one action, and then takes the first turn."),
    ),
    rule(
        "hopp.reveal",
        "Revealing a card",
        (DESCRIBED, "On their turn, a player turns up any face-down card of the circle."),
        (RULING, "It may be the card that the bird sits on."),
        (
            DESCRIBED,
            "The bird hops clockwise by the card's value. Face-up cards count as slots too.",
        ),
        (RULING, "The card is face up at once, so this very hop can pass it or land on it."),
    ),
    rule(
        "hopp.penalty-reuse",
        "Reusing a penalty card",
        (DESCRIBED, "Instead of revealing, the player may hop by an opponent's penalty card."),
        (DESCRIBED, "The opponent is rid of that card, and the hop is worth at most 3 points."),
        (PUBLIC, "The card is out of the game."),
        (RULING, "Such a hop can end in a catch like any other."),
        (RULING, "If an opponent holds two cards of one value, they count as a single choice."),
    ),
    rule(
        "hopp.passing-points",
        "Passing points",
        (DESCRIBED, "A safe hop earns a point for every face-up card that the bird passes."),
        (RULING, "Neither the slot that it leaves nor the one that it reaches is passed."),
        (DESCRIBED, "Points are kept as chips."),
        (RULING, "The chips never run out."),
    ),
    rule(
        "hopp.bird-landing",
        "Bird landing",
        (DESCRIBED, "The bird is safe if it lands on a face-down card."),
        (DESCRIBED, "If it lands on a face-up card, a hippo catches it."),
        (DESCRIBED, "A catch earns no points, and the player keeps that card as a penalty card."),
        (PUBLIC, "Everyone can see the penalty cards."),
    ),
    rule(
        "hopp.flip-back",
        "Flip-back",
        (
            DESCRIBED,
            "After a catch, every face-up card whose value is at most that of the card taken turns "
            "face down again.",
        ),
    ),
    rule(
        "hopp.refill",
        "Refilling the gap",
        (DESCRIBED, "The top card of the pile replaces the card taken."),
        (PUBLIC, "The new card lies face down."),
        (RULING, "Nobody gets to see it, and the bird sits on it."),
    ),
    rule(
        "hopp.game-end",
        "The end of the game",
        (DESCRIBED, "A catch ends the game if the pile is already empty. That is the tenth catch."),
        (
            RULING,
            "The last catch is like any other: the player takes the penalty card, and low cards "
            "turn face down. Only its gap stays empty.",
        ),
    ),
    rule(
        "hopp.scoring",
        "Scoring",
        (DESCRIBED, "Each penalty card that a player still holds costs them 2 points."),
        (RULING, "A score can fall below zero."),
        (PUBLIC, "Whoever scores highest wins."),
        (RULING, "Players tied for the highest score win together."),
    ),
    rule(
        "hopp.withdrawal",
        "Withdrawing",
        (RULING, "A player may withdraw from the game at any time, on anyone's turn."),
        (RULING, "They take no more turns, and cannot win."),
        (RULING, "Their points and penalty cards stay, and the others may still reuse the cards."),
        (RULING, "If it was their turn, the next player moves instead, or places the bird."),
        (RULING, "When only one player is left, the game is over and that player wins."),
    ),
)
