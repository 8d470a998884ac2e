"""Running a tournament."""

from flask import Blueprint

BLUEPRINTS: tuple[Blueprint, ...] = ()
