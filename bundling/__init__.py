"""Making the zips that need no Python and no network. `scripts/bundle` runs this."""
