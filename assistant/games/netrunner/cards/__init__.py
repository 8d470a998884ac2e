"""What Netrunner cards do."""
