"""Values as text and as plain data, and back. Records, options files and JSON build on it."""
