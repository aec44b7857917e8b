"""Values as plain data and back. JSON saves and the positions in records both build on it."""
