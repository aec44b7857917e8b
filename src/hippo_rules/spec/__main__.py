"""`python -m hippo_rules.spec`: prove the theorems of both games."""

from hippo_rules.spec.command import main

if __name__ == "__main__":
    main(prog_name="python -m hippo_rules.spec")
