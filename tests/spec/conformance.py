"""Conformance tests: the engine's states and steps against a model, without the interpreter."""

import random
from contextlib import suppress
from functools import cache

import z3

from hippo_rules import IllegalAction, InvalidSetup, Withdrawal
from hippo_rules.spec.engine.checking import DEALT
from hippo_rules.spec.engine.replay import real_state
from hippo_rules.spec.index import THEORIES
from hippo_rules.spec.solver import solve
from hippo_rules.spec.terms import cells, constant, every, paired, read, some
from tests.spec.tables import outcome_of, table_of


class Conformance:
    """One game at one size: the engine on one side, a model on the other."""

    def __init__(self, bridge, model):
        self.bridge, self.game = bridge, bridge.game
        self.model, self.step = model, model.step
        # The stages between `before` and `after` have no counterpart in the engine.
        visible = [self.step.after, self.step.outcome.scores, self.step.outcome.winners]
        effects = model.effects
        for (shape, _), terms in [*zip(self.step.stages, model.definitions, strict=True)][::-1]:
            if not any(shape is kept for kept in visible):
                effects = z3.substitute(effects, *terms)
        self.relation = z3.And(model.legal, effects)
        self._solver = z3.SimpleSolver()
        self._action_formulas = {}

    def check_start(self, state):
        assert holds(self._values(state), self.model.start), f"not a start: {state}"

    def check_legal_actions(self, state):
        """The state is valid, and of all conceivable actions both sides allow the same."""
        values = self._values(state)
        assert holds(values, self.model.valid), f"an invariant fails in {state}"
        legal = [*self.game.legal_actions(state), *self._withdrawals(state)]
        assert len(set(legal)) == len(legal)
        listed = some(self._action_is(action) for action in legal)
        answer = self._solver.check(values.eval(self.model.legal) != listed)
        assert answer == z3.unsat, f"disputed: {read(self._solver.model(), self.step.action)}"

    def check_step(self, state, action):
        """The engine's step satisfies the relation. Return the state that it leads to."""
        s, game = self.step, self.game
        withdraws = isinstance(action, Withdrawal)
        after, _ = game.withdraw(state, action.seat) if withdraws else game.apply(state, action)
        values, table = self._values(state), table_of(after)
        for field, value in self.bridge.action(action, self.step.size).items():
            assign(values, getattr(s.action, field), value)
        if table.get("round") != getattr(state, "round", None):
            assign(values, s.deal, table["tiles"])
            assert holds(values, self.model.chance), f"not from the deck: {table['tiles']}"
        assign(values, s.after, table)
        assign(values, s.outcome, outcome_of(self.game.outcome(after), len(s.outcome.scores.keys)))
        assert holds(values, self.relation), f"{action} in {state}: {self._disputed(values)}"
        assert after.options == state.options
        return after

    def check_game(self, state, seed, *, weight=lambda action: 1, withdrawals=()):
        """Play a game at random, and check all of it. At the given steps some seat withdraws."""
        self.check_start(state)
        chooser = random.Random(seed)
        while legal := self.game.legal_actions(state):
            self.check_legal_actions(state)
            legal = self._withdrawals(state) if state.step in withdrawals else legal
            state = self.check_step(state, chooser.choices(legal, map(weight, legal))[0])
        self.check_legal_actions(state)
        return state

    def check_situation(self, *facts):
        """Have the solver make a step in which the facts hold, and play it on the engine."""
        solution = solve(self.model.valid, self.model.steps, *facts)
        assert solution is not None, "the model has no such step"
        options, table, action = (
            read(solution, part) for part in (self.step.options, self.step.before, self.step.action)
        )
        state = self.bridge.engine_state(options, table)
        assert (self.bridge.options(state), table_of(state)) == (options, table)
        self._check_mapping(solution, state)
        self.check_legal_actions(state)
        self.check_legal_actions(
            self.check_step(state, self.bridge.engine_action(action, self.step.size))
        )

    def _check_mapping(self, solution, state):
        """The proof's own mapping makes the same state of a solution as the bridge does."""
        subject = DEALT[state.game](self.model, state.players)
        mapped = real_state(subject, solution, self.step.before, 0)
        assert self.bridge.options(mapped) == self.bridge.options(state)
        assert table_of(mapped) == table_of(state)

    def _withdrawals(self, state):
        allowed = []
        for seat in range(-1, 8):
            with suppress(IllegalAction, InvalidSetup):
                self.game.withdraw(state, seat)
                allowed.append(Withdrawal(seat))
        return allowed

    def _values(self, state):
        values = z3.Model()
        assign(values, self.step.options, self.bridge.options(state))
        assign(values, self.step.before, table_of(state))
        return values

    def _action_is(self, action):
        if action not in self._action_formulas:
            fields = self.bridge.action(action, self.step.size).items()
            variables = ((getattr(self.step.action, field), value) for field, value in fields)
            self._action_formulas[action] = every(v == constant(v, value) for v, value in variables)
        return self._action_formulas[action]

    def _disputed(self, values):
        if not holds(values, self.model.legal):
            return "the model calls it illegal"
        results = cells(self.step.after) + cells(self.step.outcome)
        bundle = z3.Function("results", *(cell.sort() for cell in results), z3.BoolSort())
        expected = self.model.worked_out(bundle(*results)).children()
        return "; ".join(
            f"{cell} is {read(values, cell)}, the model says {read(values, term)}"
            for cell, term in zip(results, expected, strict=True)
            if not holds(values, cell == term)
        )


@cache
def conformance_for(bridge, size):
    return Conformance(bridge, THEORIES[bridge.game.INFO.name].model(size))


def assign(values, shape, data):
    # `ModelRef.update_value` does the same, but far more slowly.
    context = values.ctx.ref()
    for variable, value in paired(shape, data):
        declaration = z3.Z3_get_app_decl(context, variable.ast)
        z3.Z3_add_const_interp(context, values.model, declaration, constant(variable, value).ast)


def holds(values, formula):
    return z3.is_true(values.eval(formula, model_completion=True))
