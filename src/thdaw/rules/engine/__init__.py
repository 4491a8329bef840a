"""How a command becomes events, and an event the next state."""
