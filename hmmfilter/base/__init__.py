"""What every kernel stands on: memory, hash tables and characters, all usable without the GIL."""
