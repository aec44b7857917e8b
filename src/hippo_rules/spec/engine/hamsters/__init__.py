"""The engine of Hamsters vs. Hippos beside its model."""
