"""The nightly run, behind the sessions of noxfile.py. docs/ci.md describes it."""
