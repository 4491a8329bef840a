"""The HTTP API, the live channel and the pages."""
