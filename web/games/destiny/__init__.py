"""Star Wars: Destiny: its pages and its demo."""

from web.kit import Kit

KITS: tuple[Kit, ...] = ()
