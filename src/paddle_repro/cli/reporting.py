"""`report` and `merge`."""

import click

COMMANDS: tuple[click.Command, ...] = ()
