"""The GM's library, and the TOML sheets that it is made of."""
