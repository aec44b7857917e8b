"""Each rule's own property fails on each planted fault of that rule.

Only the explicit examples are tried, so this does not depend on what Hypothesis happens to draw.
"""

from importlib import import_module

import pytest

from tests.engine_faults import FAULTS


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: f"{fault.rule}: {fault.words}")
def test_a_property_fails_on_a_fault_of_its_rule(fault):
    game, _, name = fault.rule.replace("-", "_").partition(".")
    test = getattr(import_module(f"tests.{game}.test_properties"), f"test_{name}")

    def try_the_examples():
        for example in test.hypothesis_explicit_examples:
            test.hypothesis.inner_test(*example.args)

    with fault.planted(), pytest.raises(AssertionError) as failure:
        try_the_examples()
    assert failure.traceback[-1].name == f"test_{name}", "the property failed, and not the engine"
