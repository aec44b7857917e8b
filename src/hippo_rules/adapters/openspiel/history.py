"""A game so far, with its deals as chance outcomes. It knows what each seat has seen of them."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Self

from hippo_rules.adapters.openspiel.dealers import Dealer
from hippo_rules.core.checks import integer_in
from hippo_rules.core.errors import InvalidFormat, mismatch
from hippo_rules.core.notation import player
from hippo_rules.core.values import replaced


class Round(NamedTuple):
    """A deal, its moves as seat and action id, and those of its events that showed a card."""

    cards: tuple[int, ...] = ()
    moves: tuple[tuple[int, int], ...] = ()
    events: tuple[Any, ...] = ()


class History(NamedTuple):
    """An immutable value, so that cloning an OpenSpiel state copies nothing.

    Attributes:
        dealer: The game.
        table: The engine's state, or `None` until the first deal is complete.
        undealt: While dealing, the copies left of each card. At other times it is empty.
        earlier: The rounds that have ended.
        latest: The round being dealt or played.
    """

    dealer: Dealer
    table: Any
    undealt: tuple[int, ...]
    earlier: tuple[Round, ...] = ()
    latest: Round = Round()

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def after_card(self, card: int) -> "History":
        """Deal one card, and after a round's last hand the whole deal to the engine."""
        dealer, table, undealt, earlier, latest = self
        if not (0 <= card < len(undealt) and undealt[card]):
            left = [other for other, copies in enumerate(undealt) if copies]
            raise InvalidFormat(mismatch("chance outcome", f"one of {left}", card))
        cards = (*latest.cards, card)
        if len(cards) < dealer.places:
            undealt = replaced(undealt, card, undealt[card] - 1)
        else:
            table, undealt = dealer.lay_out(table, [dealer.faces[each] for each in cards]), ()
        return History(dealer, table, undealt, earlier, Round(cards))

    def after_action(self, action_id: int) -> "History":
        """Let the engine play an action."""
        dealer, table, _, earlier, (cards, moves, told) = self
        encoding, seat = dealer.encoding, table.to_move or 0
        table, events = encoding._engine.apply(table, encoding.action(action_id, seat))
        round_ended = False
        for event in events:
            if type(event) in dealer.showing:
                told += (event,)
            elif type(event) is dealer.redeal:
                round_ended = True
        played = Round(cards, (*moves, (seat, action_id)), told)
        if round_ended:
            return new_round(dealer, table, (*earlier, played))
        return History(dealer, table, (), earlier, played)

    def redealt(self, seat: int, uniform: Callable[[], float]) -> Iterator[int]:
        """Yield this history's ids, with each card that `seat` has not seen drawn afresh."""
        seat = integer_in(seat, range(self.dealer.encoding.players), "player")
        for number, (cards, moves, events) in enumerate((*self.earlier, self.latest), 1):
            seen, deck = self.dealer.seen(events, seat), self.dealer.deck(number)
            for place, card in enumerate(cards):
                deck[card] -= place in seen
            unseen = [card for card, copies in enumerate(deck) for _ in range(copies)]
            for place, card in enumerate(cards):
                if place in seen:
                    yield card
                else:
                    yield unseen.pop(int(uniform() * len(unseen)) % len(unseen))
            yield from [action_id for _, action_id in moves]

    def told_to(self, seat: int | None) -> str:
        """Write down all that a seat, or a spectator, knows, with `?` for each card never seen.

        When each card was seen follows from the actions, so this is perfect recall.
        """
        viewer = "spectator" if seat is None else player(seat)
        return f"seen by {viewer}\n" + self._text(lambda events: self.dealer.seen(events, seat))

    def __str__(self) -> str:
        return self._text(lambda _: set(range(self.dealer.places)))

    def _text(self, shown: Callable[[tuple[Any, ...]], set[int]]) -> str:
        faces, move_lines = list(map(str, self.dealer.faces)), self.dealer.move_lines
        lines = []
        for cards, moves, events in (*self.earlier, self.latest):
            places = shown(events)
            names = [faces[card] if place in places else "?" for place, card in enumerate(cards)]
            lines.append(" ".join(["deal", *names]))
            lines += [move_lines[seat][action_id] for seat, action_id in moves]
        return "\n".join(lines)


def new_round(dealer: Dealer, table: Any = None, earlier: tuple[Round, ...] = ()) -> History:
    """Make the history that waits for a round's first card."""
    return History(dealer, table, tuple(dealer.deck(len(earlier) + 1)), earlier)
