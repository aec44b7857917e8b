"""The rules of Hamsters vs. Hippos in words. `render/languages/` has their translations."""

from hippo_rules.core.rule import Basis, rule

DESCRIBED, PUBLIC, RULING = Basis.DESCRIPTION, Basis.PUBLIC_PAGE, Basis.RULING

RULES = (
    rule(
        "hamsters.setup",
        "Setting up a round",
        (
            DESCRIBED,
            "The deck is shuffled with the round's hippos, and dealt face down as a pond of lily "
            "pads.",
        ),
        (DESCRIBED, "The tiles left over are set aside, so a hippo may be missing from the pond."),
        (PUBLIC, "The pond has 5 by 5 pads for 2 to 4 players, and 7 by 7 for 5 or 6."),
        (PUBLIC, "A flower is laid on each of the 9 centre pads."),
        (PUBLIC, "Hippos apart, there are 48 tiles: 11 blank, 17 with flowers, 20 with actions."),
        (RULING, "The flower tiles are 9 lotuses, 6 double lotuses and 2 star lotuses."),
        (RULING, "The action tiles are 4 each of splash, steal, spring, shift and lookout."),
        (RULING, "The hamsters start on the shore, and carry nothing."),
        (RULING, "The supply of flowers never runs out."),
    ),
    rule(
        "hamsters.rounds",
        "Rounds",
        (DESCRIBED, "There are four rounds, with 1, 2, 3 and 4 hippos in the deck."),
        (RULING, "Player 1 starts the first, unless the option first_seat names another seat."),
        (PUBLIC, "With each new round, the start passes to the next player."),
        (RULING, "If that player sits the round out, the next one who plays in it starts."),
    ),
    rule(
        "hamsters.turn",
        "A turn",
        (DESCRIBED, "On their turn, a player either makes up to two moves or peeks."),
        (
            RULING,
            "Entering the pond is a move. Nobody may pass, but the second move is optional.",
        ),
        (
            RULING,
            "After the last move and its tile, the turn ends by itself. If the hamster may still "
            "leave the pond, the player first chooses whether it does.",
        ),
        (RULING, "Players who are out of the round are skipped, so a last hamster plays on alone."),
    ),
    rule(
        "hamsters.entry",
        "Entering the pond",
        (DESCRIBED, "A hamster begins each round by moving onto any face-down pad of the edge."),
    ),
    rule(
        "hamsters.move",
        "Moving",
        (
            DESCRIBED,
            "Every later move goes to a face-down pad next to the hamster, diagonals included.",
        ),
        (DESCRIBED, "Nobody enters a flipped pad again, so hamsters never share one."),
    ),
    rule(
        "hamsters.harvest",
        "Harvesting",
        (DESCRIBED, "The hamster may take the flowers on its new pad, and must then flip the pad."),
        (
            RULING,
            "Here it always takes them. This is the one place where the library allows less than "
            "the description does.",
        ),
        (DESCRIBED, "If flowers are shown under the pad, it takes those too, from the supply."),
        (RULING, "The hamster carries the flowers of this round, and can still lose them."),
    ),
    rule(
        "hamsters.tile-action",
        "Tile actions",
        (DESCRIBED, "A flipped tile takes effect at once."),
        (RULING, "A lotus gives 1 flower, a double lotus 2 and a star lotus 3."),
        (RULING, "A splash costs one carried flower, if the hamster has any."),
        (RULING, "A steal takes one carried flower from another hamster."),
        (RULING, "A shift moves one flower from a face-down pad to a face-down neighbour of it."),
        (RULING, "A lookout gives a peek that costs neither flowers nor a move."),
        (
            RULING,
            "If a tile offers a choice, the player must make it next, even if there is only one "
            "target.",
        ),
        (RULING, "A tile with no possible target does nothing."),
    ),
    rule(
        "hamsters.forced-move",
        "Forced moves",
        (DESCRIBED, "A move that a tile forces does not count as one of the turn's two."),
        (RULING, "A spring forces a move to a face-down neighbour that the player picks."),
        (RULING, "That pad is harvested as usual, and can be another spring."),
        (RULING, "A spring never takes a hamster off the pond."),
    ),
    rule(
        "hamsters.peek",
        "Peeking",
        (DESCRIBED, "For 2 flowers the player may look under a face-down pad instead of moving."),
        (RULING, "That is the whole turn, and only carried flowers can pay for it."),
        (RULING, "Any face-down pad will do, even one seen before."),
        (
            RULING,
            "Everyone sees which pad it is. Only that player sees the tile, until the round ends.",
        ),
    ),
    rule(
        "hamsters.board-exit",
        "Leaving the pond",
        (DESCRIBED, "During its turn, a hamster on an edge pad may go ashore."),
        (DESCRIBED, "It is then out of the round, and the flowers it carried are banked for good."),
        (RULING, "It may leave before, between or after its moves."),
        (RULING, "It may not leave during a tile's choice, after a paid peek, or from the shore."),
    ),
    rule(
        "hamsters.trapped",
        "Trapped hamsters",
        (
            PUBLIC,
            "A hamster is trapped if its turn begins on an inner pad with no face-down neighbour.",
        ),
        (PUBLIC, "It is out of the round, and loses the flowers that it carries."),
        (RULING, "It cannot peek first, and the round goes on without it."),
        (RULING, "A hamster on the shore is out too when no edge pad lies face down."),
        (RULING, "A hamster on an edge pad is never trapped, since it can leave."),
    ),
    rule(
        "hamsters.hippo-reveal",
        "Hippo reveal",
        (DESCRIBED, "A flipped hippo ends the round on the spot."),
        (DESCRIBED, "Every hamster still on the pond loses the flowers that it carries."),
        (
            RULING,
            "A house rule may end the round only at a later hippo. An earlier one then puts just "
            "the hamster that flipped it out of the round, and it loses what it carries.",
        ),
    ),
    rule(
        "hamsters.round-end",
        "The end of a round",
        (DESCRIBED, "A round is also over once no hamster is left in it."),
        (RULING, "The action that ends a round also deals the next."),
    ),
    rule(
        "hamsters.scoring",
        "Scoring",
        (DESCRIBED, "After four rounds, whoever has banked the most flowers wins."),
    ),
    rule(
        "hamsters.tie-break",
        "Tie-break rounds",
        (DESCRIBED, "A tie is settled by further rounds with 4 hippos, until someone wins."),
        (RULING, "Only a tie for first place counts."),
        (RULING, "Everyone plays on, so a third player can overtake the leaders."),
        (RULING, "There is no limit on these rounds unless the options set one."),
    ),
    rule(
        "hamsters.withdrawal",
        "Withdrawing",
        (RULING, "A player may withdraw from the game at any time, on anyone's turn."),
        (RULING, "If their hamster is still in the round, it is out and loses what it carries."),
        (RULING, "It sits out every later round, and the pond keeps its size."),
        (RULING, "Its banked flowers stay on the score sheet, but cannot win or count in a tie."),
        (RULING, "If it was that player's turn, the turn ends, even during a tile's choice."),
        (RULING, "If no hamster is left in the round, the round ends."),
        (RULING, "Another player's choice lapses if it has lost its last target."),
        (RULING, "When only one player is left, the game is over and that player wins."),
    ),
)
