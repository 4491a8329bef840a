"""The host's computer: its addresses, tunnels to it, its secret, and keeping it awake."""
