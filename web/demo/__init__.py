"""The real pipeline with a simulated lens."""

SIMULATED_CAMERA = "Simulated camera"
