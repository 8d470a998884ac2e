"""Netrunner's deck rules and list exports."""
