"""The check-up, backups and restoring."""
