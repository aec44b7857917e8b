"""`python -m hippo_rules` is the `hippo-rules` command."""

from hippo_rules.cli import main

if __name__ == "__main__":
    main(prog_name="hippo-rules")
