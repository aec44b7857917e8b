"""The rules of Hippo Hopp in words. `render/languages/` has their translations."""

from hippo_rules.core.rule import described, public, rule, ruling

RULES = (
    rule(
        "hopp.setup",
        "Setting up",
        public("The game is for 2 to 4 players, and has 28 cards with values from 1 to 8."),
        ruling("The values 1 to 4 come four times each, and 5 to 8 three times each."),
        described("A circle of 19 cards is laid face up, and the other cards make a pile."),
        public("The pile lies face down."),
        ruling("The places in the circle are called slots, and lettered clockwise from a to s."),
        described("One player starts."),
        ruling("That is player 1, unless the option first_seat names another seat."),
        ruling("The players then take turns in the order of their seats."),
    ),
    rule(
        "hopp.memorise",
        "The opening look",
        described("Everyone takes a brief look at the circle, and tries to memorise it."),
        described("Its cards are then turned face down, and the bird is put on any of them."),
        ruling("The starting player does both in one action, and then takes the first turn."),
    ),
    rule(
        "hopp.reveal",
        "Revealing a card",
        described("On their turn, a player turns up any face-down card of the circle."),
        ruling("It may be the card that the bird sits on."),
        described("The bird hops clockwise by the card's value. Face-up cards count as slots too."),
        ruling("The card is face up at once, so this very hop can pass it or land on it."),
    ),
    rule(
        "hopp.penalty-reuse",
        "Reusing a penalty card",
        described("Instead of revealing, the player may hop by an opponent's penalty card."),
        described("The opponent is rid of that card, and the hop is worth at most 3 points."),
        public("The card is out of the game."),
        ruling("Such a hop can end in a catch like any other."),
        ruling("If an opponent holds two cards of one value, they count as a single choice."),
    ),
    rule(
        "hopp.passing-points",
        "Passing points",
        described("A safe hop earns a point for every face-up card that the bird passes."),
        ruling("Neither the card under the bird nor the one that it lands on counts as passed."),
        described("Points are kept as chips."),
        ruling("The chips never run out."),
    ),
    rule(
        "hopp.bird-landing",
        "Bird landing",
        described("The bird is safe if it lands on a face-down card."),
        described("If it lands on a face-up card, a hippo catches it."),
        described("A catch earns no points, and the player keeps that card as a penalty card."),
        public("Everyone can see the penalty cards."),
    ),
    rule(
        "hopp.flip-back",
        "Flip-back",
        described(
            "After a catch, every face-up card whose value is at most that of the card taken turns "
            "face down again."
        ),
    ),
    rule(
        "hopp.refill",
        "Refilling the gap",
        described("The top card of the pile replaces the card taken."),
        public("The new card lies face down."),
        ruling("Nobody gets to see it, and the bird sits on it."),
    ),
    rule(
        "hopp.game-end",
        "The end of the game",
        described("A catch ends the game if the pile is already empty. That is the tenth catch."),
        ruling(
            "The last catch is like any other: the player takes the penalty card, and low cards "
            "turn face down. Only its gap stays empty."
        ),
    ),
    rule(
        "hopp.scoring",
        "Scoring",
        described("Each penalty card that a player still holds costs them 2 points."),
        ruling("A score can fall below zero."),
        public("Whoever scores highest wins."),
        ruling("Players tied for the highest score win together."),
    ),
    rule(
        "hopp.withdrawal",
        "Withdrawing",
        ruling("A player may withdraw from the game at any time, on anyone's turn."),
        ruling("They take no more turns, and cannot win."),
        ruling("Their points and penalty cards stay, and the others may still reuse the cards."),
        ruling("If it was their turn, the next player moves instead, or places the bird."),
        ruling("When only one player is left, the game is over and that player wins."),
    ),
)
