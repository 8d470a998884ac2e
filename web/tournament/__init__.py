"""Running a tournament."""

from flask import Blueprint

from web.tournament import phone, players, pods, public, running, setup, time_signal

BLUEPRINTS: tuple[Blueprint, ...] = tuple(
    page.blueprint for page in (public, setup, players, pods, running, phone, time_signal)
)
