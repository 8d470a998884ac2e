"""What judges do at a tournament: spot checks and penalties."""
