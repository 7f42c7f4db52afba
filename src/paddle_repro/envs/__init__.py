"""Environments: resolve, lock, download, unpack and cache."""
