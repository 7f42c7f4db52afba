"""SQLite: runs, cells, and trials with their raw logs."""
