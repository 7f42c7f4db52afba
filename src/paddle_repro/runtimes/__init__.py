"""What starts a process in an environment: `sandbox`, `docker` or `host`."""
