"""Letting phones connect, and taking their scans."""
