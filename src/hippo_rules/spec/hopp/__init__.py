"""The model of Hippo Hopp: its variables, rules and theorems."""
