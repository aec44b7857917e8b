"""The mutation run must fail on whatever it cannot account for."""

import pytest

from tests.mutation.run import Mutation, judge, mutation

NAME = "hippo_rules.hamsters.transitions.xǁ_Tableǁsteal__mutmut_1"
DIFF = f"""\
# {NAME}: survived
--- src/hippo_rules/hamsters/transitions.py
+++ src/hippo_rules/hamsters/transitions.py
@@ -1,2 +1,2 @@
 def steal(self, victim):
-    return self.go_on()
+    return None
"""
CHANGE = Mutation("hamsters.transitions._Table.steal", "return self.go_on()", "return None")


def test_a_mutant_is_known_by_its_change():
    assert mutation(NAME, DIFF) == CHANGE
    assert mutation("hippo_rules.hopp.rules.x__hop__mutmut_2", DIFF).function == "hopp.rules._hop"


@pytest.mark.parametrize(
    ("verdict", "excused", "counted_as", "complaints"),
    [
        ("killed", set(), "killed", 0),
        ("survived", {CHANGE}, "equivalent", 0),
        ("survived", set(), "open", 1),
        ("not checked", set(), "open", 1),
        ("killed", {CHANGE}, "killed", 1),
        ("no tests", {CHANGE}, "open", 2),
    ],
)
def test_only_listed_survivors_are_excused(verdict, excused, counted_as, complaints):
    counts, found = judge({NAME: verdict}, {NAME: DIFF}, excused)
    assert counts == {"hamsters.transitions": {counted_as: 1}}
    assert len(found) == complaints
