"""Store values: as JSON, in files, and as the schemas that describe them."""
