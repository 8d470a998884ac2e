"""Running a tournament."""

from flask import Blueprint

from web.tournament import time_signal

BLUEPRINTS: tuple[Blueprint, ...] = (time_signal.blueprint,)
