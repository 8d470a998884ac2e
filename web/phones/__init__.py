"""Phones and other computers as cameras."""

from web.phones import links, panel, scans, sightings

BLUEPRINTS = (links.blueprint, panel.blueprint, scans.blueprint, sightings.blueprint)
