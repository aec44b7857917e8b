"""The public names and signatures. A line that leaves public_api.txt needs an upgrade step.

To write the file again: `python -m tests.test_public_api`.
"""

import enum
import inspect
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import attrs
import pytest

import hippo_rules
from hippo_rules import hamsters, hopp

SNAPSHOT = Path(__file__).with_name("public_api.txt")
# Each with the package that it needs.
MODULES = {
    "hippo_rules": "attrs",
    "hippo_rules.adapters.encoding": "numpy",
    "hippo_rules.adapters.openspiel": "pyspiel",
    "hippo_rules.adapters.pettingzoo": "pettingzoo",
    "hippo_rules.bots": "attrs",
    "hippo_rules.hamsters": "attrs",
    "hippo_rules.hamsters.rules": "attrs",
    "hippo_rules.hopp": "attrs",
    "hippo_rules.hopp.rules": "attrs",
    "hippo_rules.render": "attrs",
    "hippo_rules.simulation": "attrs",
    "hippo_rules.spec": "z3",
    "hippo_rules.testing": "hypothesis",
}


def signature(function):
    """Write the parameters without annotations, which each Python prints its own way."""
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
    ]
    return re.sub(r" at 0x\w+", "", str(inspect.Signature(parameters)))


def described(name, value):
    if isinstance(value, enum.EnumType):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in value)
    elif inspect.isclass(value):
        fields = attrs.fields(value) if attrs.has(value) else ()
        is_plain = fields and not any(field.init and field.name[0] == "_" for field in fields)
        yield name + (signature(value) if is_plain or hasattr(value, "_fields") else "")
        ours = [base for base in value.__mro__ if base.__module__.startswith("hippo_rules")]
        for member in sorted({key for base in ours for key in vars(base) if key[0] != "_"}):
            part = getattr(value, member)
            if inspect.isfunction(part) or inspect.ismethod(part):
                yield f"{name}.{member}{signature(part)}"
            elif member not in [field.name for field in fields if is_plain]:
                yield f"{name}.{member}"
    else:
        yield name + (signature(value) if inspect.isfunction(value) else "")


def api_of(module_name):
    module = import_module(module_name)
    lines = [line for name in module.__all__ for line in described(name, getattr(module, name))]
    if module in (hopp, hamsters):
        lines += [f"refusal {refusal.code}" for refusal in module.INFO.refusals]
    return [f"{module_name}: {line}" for line in sorted(lines)]


@pytest.mark.parametrize("module", MODULES)
def test_the_api_is_that_of_the_snapshot(module):
    pytest.importorskip(MODULES[module])
    lines = SNAPSHOT.read_text("utf-8").splitlines()
    assert api_of(module) == [line for line in lines if line.startswith(f"{module}: ")]


def test_a_first_game_loads_nothing_beyond_the_games():
    program = "import sys, hippo_rules; hippo_rules.hopp.new_game(2); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    ours = {name.split(".")[1] for name in loaded if name.startswith("hippo_rules.")}
    assert ours == {"core", "hamsters", "hopp", "registry"}
    assert not {"cattrs", "click"} & set(loaded)


def test_lazy_names_behave_like_others():
    assert set(hippo_rules.__all__) <= set(dir(hippo_rules))
    assert not hasattr(hippo_rules, "nothing")


if __name__ == "__main__":
    SNAPSHOT.write_text("".join(f"{line}\n" for name in MODULES for line in api_of(name)), "utf-8")
