"""The parts of `scanner.Tracker`, which reads only what has changed since the last frame."""
