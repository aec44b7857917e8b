"""The proof that the installed engines do what the models say."""
