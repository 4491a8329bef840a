"""Set-up files, as TOML or zipped with pictures: start at `reading` and `writing`."""
