"""A table for the role-playing game The House Doesn't Always Win."""
