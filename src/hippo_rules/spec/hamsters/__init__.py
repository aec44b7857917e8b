"""The model of Hamsters vs. Hippos: its variables, rules, theorems and deliberate faults."""
