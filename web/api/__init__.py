"""The HTTP API that docs/api.md describes."""
