"""A variant of Hippo Hopp in which no penalty card may be reused."""

import attrs

from hippo_rules import IllegalAction, Refusal, hopp
from hippo_rules.hopp import *  # noqa: F403

NO_REUSE = Refusal("no-reuse", "hopp.penalty-reuse", "Penalty cards stay where they are.")
INFO = attrs.evolve(hopp.INFO, name="no_reuse", refusals=(*hopp.INFO.refusals, NO_REUSE))


def _allowed(actions):
    return tuple(action for action in actions if not isinstance(action, hopp.ReusePenalty))


def legal_actions(state):
    return _allowed(hopp.legal_actions(state))


def explain(state, action):
    return hopp.explain(state, action) or (None if _allowed([action]) else NO_REUSE())


def apply(state, action):
    if violation := explain(state, action):
        raise IllegalAction(violation)
    return hopp.apply(state, action)


def view(state, seat, *, recall=False):
    seen = hopp.view(state, seat, recall=recall)
    return attrs.evolve(seen, legal_actions=_allowed(seen.legal_actions))
