"""For each theorem, by its name, a mistake in the model that must make it false."""

from tests.spec.model_faults import hamsters, hopp

FAULTS = {
    **{f"hopp.{name}": fault for name, fault in hopp.FAULTS.items()},
    **{f"hamsters.{name}": fault for name, fault in hamsters.FAULTS.items()},
}
