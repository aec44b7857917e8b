"""Only the generated constructors are run natively on symbols, and only if they just move them."""

import pytest
import z3

from hippo_rules.core import unchecked
from hippo_rules.hamsters import Hamster
from hippo_rules.hamsters.pieces import changed_hamster
from hippo_rules.spec.engine.inspection import Inspection
from hippo_rules.spec.symbolic.values import Unsupported, merge

N = z3.Int("n")
_frozen = _thawed = None  # The globals of a generated constructor do not make a function one.


def pay(n):
    return changed_hamster(Hamster(), banked=0 if n == 3 else n)


def test_any_other_function_is_read_from_its_source():
    banked = Inspection(None, 2).call(pay, N).fields["banked"]
    assert z3.Solver().check(banked != z3.If(N == 3, 0, N)) == z3.unsat


@pytest.mark.parametrize("value", ["39 if n == 40 else n", "n + 0", "abs(n)", "n or 1"])
def test_a_constructor_that_looks_at_an_argument_is_refused(value):
    nosy = unchecked._compiled(Hamster, "build", ["n"], {"banked": value})
    with pytest.raises(Unsupported, match="does more than move its arguments"):
        Inspection(None, 2).call(nosy, N)


def test_a_change_that_may_mean_no_change_is_refused():
    with pytest.raises(Unsupported, match="a change of banked to None"):
        Inspection(None, 2).call(changed_hamster, Hamster(), banked=merge(N > 0, N, None))


def test_a_call_that_does_not_fit_is_a_failure():
    run = Inspection(None, 2)
    run.call(changed_hamster, Hamster(), saved=N)
    assert [condition for condition, _ in run.failures] == [True]
