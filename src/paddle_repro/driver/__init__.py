"""Plan cells, schedule them, and decide their statuses."""
