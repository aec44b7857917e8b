"""What records, options files and JSON share as text: encodings, spellings and versions."""
