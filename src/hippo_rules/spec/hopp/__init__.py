"""The model of Hippo Hopp: its variables, rules, theorems and deliberate faults."""
