"""The rules of Hamsters vs. Hippos in words. `render/languages/` has their translations."""

from hippo_rules.core.rule import described, public, rule, ruling

RULES = (
    rule(
        "hamsters.setup",
        "Setting up a round",
        described(
            "The deck is shuffled with the round's hippos, and dealt face down as a pond of lily "
            "pads."
        ),
        described("The tiles left over are set aside, so a hippo may be missing from the pond."),
        public("The pond has 5 by 5 pads for 2 to 4 players, and 7 by 7 for 5 or 6."),
        public("A flower is laid on each of the 9 centre pads."),
        public("Hippos apart, there are 48 tiles: 11 blank, 17 with flowers, 20 with actions."),
        ruling("The flower tiles are 9 lotuses, 6 double lotuses and 2 star lotuses."),
        ruling("The action tiles are 4 each of splash, steal, spring, shift and lookout."),
        ruling("The hamsters start on the shore, and carry nothing."),
        ruling("The supply of flowers never runs out."),
    ),
    rule(
        "hamsters.rounds",
        "Rounds",
        described("There are four rounds, with 1, 2, 3 and 4 hippos in the deck."),
        ruling("Player 1 starts the first, unless the option first_seat names another seat."),
        public("With each new round, the start passes to the next player."),
        ruling("If that player sits the round out, the next one who plays in it starts."),
    ),
    rule(
        "hamsters.turn",
        "A turn",
        described("On their turn, a player either makes up to two moves or peeks."),
        ruling("Entering the pond is a move. Nobody may pass, but the second move is optional."),
        ruling(
            "After the last move and its tile, the turn ends by itself. If the hamster may still "
            "leave the pond, the player first chooses whether it does."
        ),
        ruling("Players who are out of the round are skipped, so a last hamster plays on alone."),
    ),
    rule(
        "hamsters.entry",
        "Entering the pond",
        described("A hamster begins each round by moving onto any face-down pad of the edge."),
    ),
    rule(
        "hamsters.move",
        "Moving",
        described(
            "Every later move goes to a face-down pad next to the hamster, diagonals included."
        ),
        described("Nobody enters a flipped pad again, so hamsters never share one."),
    ),
    rule(
        "hamsters.harvest",
        "Harvesting",
        described("The hamster may take the flowers on its new pad, and must then flip the pad."),
        ruling(
            "Here it always takes them. This is the one place where the library allows less than "
            "the description does."
        ),
        described("If flowers are shown under the pad, it takes those too, from the supply."),
        ruling("The hamster carries the flowers of this round, and can still lose them."),
    ),
    rule(
        "hamsters.tile-action",
        "Tile actions",
        described("A flipped tile takes effect at once."),
        ruling("A lotus gives 1 flower, a double lotus 2 and a star lotus 3."),
        ruling("A splash costs one carried flower, if the hamster has any."),
        ruling("A steal takes one carried flower from another hamster."),
        ruling("A shift moves one flower from a face-down pad to a face-down neighbour of it."),
        ruling("A lookout gives a peek that costs neither flowers nor a move."),
        ruling(
            "If a tile offers a choice, the player must make it next, even if there is only one "
            "target."
        ),
        ruling("A tile with no possible target does nothing."),
    ),
    rule(
        "hamsters.forced-move",
        "Forced moves",
        described("A move that a tile forces does not count as one of the turn's two."),
        ruling("A spring forces a move to a face-down neighbour that the player picks."),
        ruling("That pad is harvested as usual, and can be another spring."),
        ruling("A spring never takes a hamster off the pond."),
    ),
    rule(
        "hamsters.peek",
        "Peeking",
        described("For 2 flowers the player may look under a face-down pad instead of moving."),
        ruling("That is the whole turn, and only carried flowers can pay for it."),
        ruling("Any face-down pad will do, even one seen before."),
        ruling(
            "Everyone sees which pad it is. Only that player sees the tile, until the round ends."
        ),
    ),
    rule(
        "hamsters.board-exit",
        "Leaving the pond",
        described("During its turn, a hamster on an edge pad may go ashore."),
        described("It is then out of the round, and the flowers it carried are banked for good."),
        ruling("It may leave before, between or after its moves."),
        ruling("It may not leave during a tile's choice, after a paid peek, or from the shore."),
    ),
    rule(
        "hamsters.trapped",
        "Trapped hamsters",
        public(
            "A hamster is trapped if its turn begins on an inner pad with no face-down neighbour."
        ),
        public("It is out of the round, and loses the flowers that it carries."),
        ruling("It cannot peek first, and the round goes on without it."),
        ruling("A hamster on the shore is out too when no edge pad lies face down."),
        ruling("A hamster on an edge pad is never trapped, since it can leave."),
    ),
    rule(
        "hamsters.hippo-reveal",
        "Hippo reveal",
        described("A flipped hippo ends the round on the spot."),
        described("Every hamster still on the pond loses the flowers that it carries."),
        ruling(
            "A house rule may end the round only at a later hippo. An earlier one then puts just "
            "the hamster that flipped it out of the round, and it loses what it carries."
        ),
    ),
    rule(
        "hamsters.round-end",
        "The end of a round",
        described("A round is also over once no hamster is left in it."),
        ruling("The action that ends a round also deals the next."),
    ),
    rule(
        "hamsters.scoring",
        "Scoring",
        described("After four rounds, whoever has banked the most flowers wins."),
    ),
    rule(
        "hamsters.tie-break",
        "Tie-break rounds",
        described("A tie is settled by further rounds with 4 hippos, until someone wins."),
        ruling("Only a tie for first place counts."),
        ruling("Everyone plays on, so a third player can overtake the leaders."),
        ruling("There is no limit on these rounds unless the options set one."),
    ),
    rule(
        "hamsters.withdrawal",
        "Withdrawing",
        ruling("A player may withdraw from the game at any time, on anyone's turn."),
        ruling("If their hamster is still in the round, it is out and loses what it carries."),
        ruling("It sits out every later round, and the pond keeps its size."),
        ruling("Its banked flowers stay on the score sheet, but cannot win or count in a tie."),
        ruling("If it was that player's turn, the turn ends, even during a tile's choice."),
        ruling("If no hamster is left in the round, the round ends."),
        ruling("Another player's choice lapses if it has lost its last target."),
        ruling("When only one player is left, the game is over and that player wins."),
    ),
)
