"""The things of the game, as immutable values: cards, sheets, Challenges and the state."""
