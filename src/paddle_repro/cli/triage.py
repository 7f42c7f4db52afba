"""`match`, `new`, `bisect` and `reduce`."""

import click

COMMANDS: tuple[click.Command, ...] = ()
