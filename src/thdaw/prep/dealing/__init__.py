"""Dealing a mission, a crew, a complication or a whole campaign from a genre's tables."""
