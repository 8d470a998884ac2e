"""Following what any detector finds through a video, and whether a hand is on it."""
