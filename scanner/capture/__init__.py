"""Frames from webcams, streams, videos and photographs."""
