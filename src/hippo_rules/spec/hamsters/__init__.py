"""The model of Hamsters vs. Hippos: its variables, rules and theorems."""
