"""Whatever a match lets a front end send keeps the cards secret, with default arguments.

Two matches that differ only in hidden cards go through the same calls. A seat must get the same
from both, until it has seen a card in which they differ.
"""

import random

import attrs
import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from hippo_rules import HippoRulesError, Match, hamsters, hopp, to_dict
from hippo_rules.hamsters import physical
from hippo_rules.match import mending

pytestmark = pytest.mark.hypothesis  # Hypothesis cannot see that these tests run a state machine.

TO_ANYONE = {"game", "names", "options", "physical", "step", "to_move", "withdrawn", "token"}
TO_ANYONE |= {"outcome", "places", "moves"}
SAFE_TO_SEND = {*TO_ANYONE, "view", "update", "frames", "open_view"}
SAFE_TO_SEND |= {"events_at", "events_since", "step_of"}
# These give a match, which is the referee's. Their refusals may go to anyone.
CHANGING = {"play", "withdraw", "undo", "amend", "with_options", "rematch"}
REFEREES = {
    "start",
    "from_state",
    "from_record",
    "to_record",
    "state",
    "state_at",
    "seed",
    "actions",
}

DECK = (1, 1, 1, 2, 2, 2, 3, 3)
TILES = {"lookout": 4, "double_lotus": 3, "blank": 2, "steal": 1}
RULES = {
    hopp: (
        hopp.Options(deck=DECK, circle_size=5),
        [{"first_seat": 1}, {"penalty_cost": 0}, {"deck": (*DECK, 3)}, {"deck": DECK[1:]}],
    ),
    hamsters: (
        hamsters.Options(pond_size=3, deck=TILES, hippos_per_round=(1, 1), tie_break="shared"),
        [
            {"first_seat": 1},
            {"hippos_to_end_round": 2},
            {"hippos_per_round": (0, 1)},
            {"peek_cost": 1},
        ],
    ),
}
LUCK = st.randoms(use_true_random=True)


def test_every_public_name_of_a_match_is_classed():
    public = {name for name in vars(Match) if not name.startswith("_")}
    assert public == SAFE_TO_SEND | CHANGING | REFEREES


def attempt(call, *arguments):
    try:
        return call(*arguments)
    except HippoRulesError as error:
        return type(error), str(error), vars(error)


def sendable(match, seat, tokens):
    """Gather all that may be sent to a seat, and tell it by name."""
    steps = range(match.step + 1)
    told = {name: getattr(match, name) for name in TO_ANYONE} | {
        "view": match.view(seat),
        "update": [match.update(seat, since=token) for token in (None, *tokens)],
        "frames": [match.frames(seat, since=token) for token in (None, *tokens)],
        "events_at": [match.events_at(step) for step in steps],
        "events_since": [attempt(match.events_since, token) for token in tokens],
        "step_of": [attempt(match.step_of, token) for token in tokens],
        # After the game there are no secrets.
        "open_view": match.outcome or attempt(match.open_view),
    }
    assert told.keys() == SAFE_TO_SEND
    return told


def arranged(game, luck):
    """Deal at random, and again with two cards swapped that nobody sees at first."""
    if game is hopp:
        cards = luck.sample(DECK, len(DECK))
        return [{"cards": cards}, {"cards": cards[:5] + luck.sample(cards[5:], 3)}]
    tiles = [*(tile for tile, count in TILES.items() for _ in range(count)), *["hippo"] * 3]
    deals = [{"ponds": []}, {"ponds": []}]
    for _ in range(2):
        luck.shuffle(tiles)
        for deal in deals:
            deal["ponds"].append([tiles[:3], tiles[3:6], tiles[6:9]])
            one, other = luck.sample(range(len(tiles)), 2)
            tiles[one], tiles[other] = tiles[other], tiles[one]
    return deals


def cards_shown(match, step):
    """Tell the card that a step turned up or peeked at, with the seats that saw it."""
    action, before, everyone = match.actions[step - 1], match.state_at(step - 1), {None, 0, 1, 2}
    for event in match.events_at(step):
        if isinstance(event, hopp.CardRevealed):
            return everyone, event.value
        if isinstance(event, hamsters.PadFlipped):
            return everyone, event.tile
        if isinstance(event, hamsters.PadPeeked):
            return {event.seat}, action.tile or before.pond[event.pad.row][event.pad.column]
    return set(), None


class Twins(RuleBasedStateMachine):
    @initialize(luck=LUCK)
    def begin(self, luck):
        deals = [{"physical": True}] * 2 if self.physical else arranged(self.game, luck)
        options = RULES[self.game][0]
        if self.game is hamsters and not self.physical:  # Dealt rounds end often enough only so.
            options = attrs.evolve(options, hippos_per_round=(3, 3))
        self.standard = options
        self.twins = [Match.start(self.game, 3, seed=1, options=options, **it) for it in deals]
        self.first_token = self.last_token = self.twins[0].token
        self.innocent = {None, 0, 1, 2}  # They have seen no card in which the twins differ.
        if luck.random() < 0.3:
            self.call("withdraw", (luck.randrange(3),))

    def call(self, name, arguments, others=None, asker=None):
        """Make one call on both, with `others` as the second's arguments if they differ."""
        before = self.twins
        pairs = zip(before, (arguments, others or arguments), strict=True)
        results = [attempt(getattr(match, name), *given) for match, given in pairs]
        if not all(isinstance(result, Match) for result in results):
            if asker in self.innocent and not others:
                assert results[0] == results[1], "a refusal depends on a hidden card"
            return None
        self.twins, self.last_token = results, before[0].token
        if name == "play":  # No other call may show a card for the first time.
            (seats, card), (_, other) = (cards_shown(match, match.step) for match in results)
            if card != other:
                self.innocent -= seats
            if card != other and self.physical:  # A newer name overrules another seat's peek.
                self.innocent -= {
                    seat for seat in range(3) if before[0].state.hamsters[seat].peeked
                }
        if name == "amend" and results[0].actions != results[1].actions:
            # The amended peek may be overruled by a later one, whose name differs.
            peeks = [move for move in results[0].moves if isinstance(move.action, hamsters.Peek)]
            self.innocent -= {move.seat for move in peeks}
        self.check_nothing_comes_back(before[0], results[0], name)
        return before[0], results[0]

    def check_nothing_comes_back(self, before, after, name):
        if self.game is hopp and not self.physical and name != "play":
            was, now = before.view(None).circle, after.view(None).circle
            # The card that caught the bird lies open, and an amended last move may turn one up.
            last = before.events_since(before.undo(min(4, before.step), keep_secrets=False).token)
            fair = {it.slot for it in last if isinstance(it, hopp.BirdCaught)}
            if name == "amend":
                fair |= {
                    it.slot for it in after.events_at(after.step) if type(it) is hopp.CardRevealed
                }
            back = {slot for slot, card in enumerate(now) if card and not was[slot]}
            assert not back - fair, "a card that had turned face down is shown again"
        if not self.physical:
            assert after.outcome or not before.outcome, "a game is reopened after its review"

    def named(self, match, action, luck):
        """Name the card of an action at a real table, as a spectator would think possible."""
        names = self.game.possible_names(match.view(None, recall=True), action)
        # These names are the ones that lead to catches, peeks and contradictions.
        likely = (
            ["hippo", "blank"]
            if type(action) is hamsters.Peek
            else [1, 2, "hippo", *["lookout"] * 5]
        )
        names = [name for name in likely if name in names] or names
        return f"{action} = {luck.choice(names)}" if names else str(action)

    @rule(luck=LUCK, count=st.integers(1, 4))
    def play(self, luck, count):
        for _ in range(count):
            if (seat := (match := self.twins[0]).to_move) is None or not self.innocent:
                return
            legal = match.view(seat).legal_actions
            kind = luck.choice(list(dict.fromkeys(map(type, legal))))
            action = luck.choice([action for action in legal if type(action) is kind])
            typed = self.named(match, action, luck)
            other = self.named(match, action, luck) if kind is hamsters.Peek else typed
            self.call("play", (seat, typed), other != typed and (seat, other), asker=seat)
            self.each_seat_gets_the_same()

    @rule(luck=LUCK)
    def play_out_of_turn_or_stale(self, luck):
        action = luck.choice(["reveal a", "move a1", "peek b2", "leave"])
        seat, token = luck.randrange(3), luck.choice([self.first_token, self.twins[0].token])
        self.call("play", (seat, action, token), asker=seat)

    @rule(luck=LUCK)
    def withdraw(self, luck):
        if luck.random() < 0.5:
            self.call("withdraw", (luck.randrange(3),))

    @rule(luck=LUCK)
    def undo(self, luck):
        self.call("undo", (luck.choice([1, 1, 2, 3]),))

    @rule(luck=LUCK)
    def amend(self, luck):
        if not (match := self.twins[0]).step:
            return
        step = luck.randint(max(1, match.step - 3), match.step)
        earlier = match.undo(match.step - step + 1, keep_secrets=False)
        action = luck.choice(earlier.view(earlier.to_move).legal_actions)
        asker = earlier.to_move if self.physical else None
        # Whoever corrects a peek at a real table knows what they type, and not what was there.
        changed = self.call("amend", (step, self.named(earlier, action, luck)), asker=asker)
        if changed:
            self.check_replay(*changed, step)
            seen = cards_shown(changed[1], step)
            if seen != cards_shown(self.twins[1], step) and step == match.step:
                self.innocent -= seen[0]
            assert self.physical or not cards_shown(match, step)[0], "a card was tried out"

    @rule(luck=LUCK)
    def with_options(self, luck):
        changes, twins = RULES[self.game][1], self.twins
        for change in luck.sample(changes, len(changes)):
            self.twins = twins
            if changed := self.call("with_options", (attrs.evolve(self.standard, **change),)):
                self.check_replay(*changed, 0)

    def check_replay(self, before, after, amended):
        for old, new in zip(before.moves[amended:], after.moves[amended:], strict=True):
            assert old.seat == new.seat, "a move went to another seat"
            if not self.physical:
                assert cards_shown(before, old.step) == cards_shown(after, new.step), (
                    "a card changed"
                )

    @rule()
    def rematch(self):
        one, other = (to_dict(match.rematch()) for match in self.twins)
        assert one | {"seed": 0, "id": 0} == other | {"seed": 0, "id": 0}

    @invariant()
    def each_seat_gets_the_same(self):
        tokens = self.first_token, self.last_token
        for seat in self.innocent:
            one, other = (sendable(match, seat, tokens) for match in self.twins)
            differing = [name for name in one if one[name] != other[name]]
            assert not differing, f"twins differ in {differing}"

    @invariant()
    def no_card_comes_back_but_in_missed_events(self):
        match = self.twins[0]
        if self.game is not hopp or match.state.bird is None:
            return
        assert not any("=" in str(move.action) for move in match.moves), "the moves are a crib"
        missed = set()
        for frame in match.frames(0, since=self.first_token):
            missed |= {frame.event.slot} if isinstance(frame.event, hopp.CardRevealed) else set()
            shown = {slot for slot, card in enumerate(frame.view.circle) if card}
            assert shown <= missed, "a frame shows a card that no missed event does"


def machine(game, at_a_real_table):
    return type("Twins", (Twins,), {"game": game, "physical": at_a_real_table})


@pytest.mark.parametrize("at_a_real_table", [False, True], ids=["dealt", "physical"])
def test_twins_give_a_seat_the_same(game, at_a_real_table):
    # Each rule draws only a seed, which cannot be shrunk.
    unshrunk = settings(stateful_step_count=25, phases=[Phase.generate])
    run_state_machine_as_test(machine(game, at_a_real_table), settings=unshrunk)


def by_default(method, **defaults):
    return method, "__kwdefaults__", method.__kwdefaults__ | defaults


def never_parted(game, start, played, keep_secrets):
    finished = bool(played) and played[-1].state.to_move is None
    return UNDER_OTHER_RULES(game, start, played, keep_secrets and finished)


def check_only_cards(game, undone):
    CHECK_UNDO(game, [moment for moment in undone if moment.revealing])


def refusing_any_misfit(game, now, old, move):
    return mending.after_move(game, now, move)


def with_info(game, **changes):
    return game, "INFO", attrs.evolve(game.INFO, **changes)


UNDER_OTHER_RULES, CHECK_UNDO = mending.under_other_rules, mending.check_undo
ANY_SEAT = mending, "check_turn", lambda *_: None
OPEN_AT_ONCE = Match, "open_view", lambda match: match.game.open_view(match.state)
DEALT_HOPP, REAL_HOPP = machine(hopp, False), machine(hopp, True)
DEALT_POND, REAL_POND = machine(hamsters, False), machine(hamsters, True)
# Each leak: the machine, its rule that leads there, how to plant it, and the check that must fail.
LEAKS = [
    (DEALT_HOPP, "undo", by_default(Match.undo, keep_secrets=False), "shown again"),
    (DEALT_POND, "undo", (mending, "check_undo", check_only_cards), "reopened"),
    (DEALT_POND, "withdraw", OPEN_AT_ONCE, "open_view"),
    (DEALT_POND, "amend", by_default(Match.amend, keep_secrets=False), "tried out|refusal|changed"),
    (REAL_HOPP, "with_options", ANY_SEAT, "another seat"),
    (REAL_POND, "amend", ANY_SEAT, "another seat"),
    (DEALT_POND, "with_options", (mending, "under_other_rules", never_parted), "a card changed"),
    (REAL_POND, "undo", (physical, "_named_in_secret", lambda *_: []), "refusal"),
    (REAL_POND, "with_options", (mending, "_after", refusing_any_misfit), "refusal"),
    (REAL_POND, "undo", with_info(hamsters, in_public=lambda action: action), "moves"),
    (REAL_HOPP, "undo", with_info(hopp, in_public=lambda action: action), "crib"),
    (DEALT_HOPP, "withdraw", with_info(hopp, in_hindsight=None), "a frame shows"),
]


def hunt(kind, rule_name):
    """Let a machine play, and try one other rule after each move. That finds a leak soonest."""
    for seed in range(1000):
        twins, luck = kind(), random.Random(seed)
        twins.begin(luck)
        for _ in range(10):
            twins.play(luck, 1)
            twins.no_card_comes_back_but_in_missed_events()
            before = vars(twins) | {"innocent": set(twins.innocent)}
            getattr(twins, rule_name)(luck)
            vars(twins).update(before)


@pytest.mark.parametrize(("kind", "rule_name", "fault", "check"), LEAKS, ids=range(len(LEAKS)))
def test_a_planted_leak_is_caught(kind, rule_name, fault, check, monkeypatch):
    monkeypatch.setattr(*fault)
    with pytest.raises(AssertionError, match=check):
        hunt(kind, rule_name)
