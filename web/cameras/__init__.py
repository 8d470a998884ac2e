"""From cameras to events."""
