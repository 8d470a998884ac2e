"""Pages, the HTTP API, live updates, cameras and the command line."""
