"""The steps that take a frame to its reads. `scanner.Reader` runs them in order."""
