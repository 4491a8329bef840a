"""The game: pure, and standard library only."""
