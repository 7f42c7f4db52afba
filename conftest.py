"""`pytest repros/` runs each repro on each release, through the package's plugin."""

pytest_plugins = ["paddle_repro.pytest_plugin"]
