"""A session that gives up starts afresh, and forgets nothing that it was told."""

import z3

from hippo_rules.spec import solver


def test_a_session_asks_again_after_giving_up(monkeypatch):
    number = z3.Int("number")
    with monkeypatch.context() as briefly:
        briefly.setattr(solver, "RLIMIT", 1)
        session = solver.Session(number > 0)
    session.assume(number < 2)
    assert session.solve(number != 1) is None
    assert session.solve(number > 0)[number] == 1
    assert session.solve(number == 2) is None
