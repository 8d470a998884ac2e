"""Phones and other computers as cameras."""

from web.phones import links, panel, scans, sightings, switching

BLUEPRINTS = tuple(page.blueprint for page in (links, panel, scans, sightings, switching))
