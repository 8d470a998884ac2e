"""What cubes and players have done over many events."""
