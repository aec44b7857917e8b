"""The engine of Hippo Hopp beside its model."""
