"""The real pipeline with a simulated lens."""
