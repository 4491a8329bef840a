"""What people write, apart from what they play. Pure, like the rules."""
