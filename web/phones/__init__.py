"""Phones and other computers as cameras."""

from flask import Blueprint

BLUEPRINTS: tuple[Blueprint, ...] = ()
