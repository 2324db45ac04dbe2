"""The built lessons, and their sources in `source/`."""
