"""For each theorem, by its name, a mistake in the model that must make it false."""

from tests.spec.model_faults import hamsters, hopp

FAULTS = {
    **{f"hopp.{name}": fault for name, fault in hopp.FAULTS.items()},
    **{f"hamsters.{name}": fault for name, fault in hamsters.FAULTS.items()},
}

OF_WITHDRAWAL = [
    (f"{game}.{name}", fault)
    for game, module in [("hopp", hopp), ("hamsters", hamsters)]
    for name, faults in module.OF_WITHDRAWAL.items()
    for fault in faults
]
"""Further mistakes, as a withdrawal touches many rules. Each has the theorem that it breaks."""
