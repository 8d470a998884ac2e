"""Jinja, without the costs that add up when every event redraws several pages."""

from collections.abc import Iterable, MutableMapping
from contextlib import suppress
from typing import Any

from flask.templating import Environment
from jinja2 import Template, TemplateNotFound, TemplatesNotFound

DICT_ATTRIBUTES = frozenset(dir(dict))


class QuickEnvironment(Environment):
    """Gives the same pages as Flask's own."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._missing: set[str] = set()

    def getattr(self, obj: Any, attribute: str) -> Any:
        """Views are dicts, and Jinja would raise and catch an error before reading each key."""
        if type(obj) is dict and attribute in obj and attribute not in DICT_ATTRIBUTES:
            return obj[attribute]
        return super().getattr(obj, attribute)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every include copies these, and a chain of maps is slow to copy."""
        return {**self.globals, **(d or {})}

    def get_template(self, name: str | Template, *arguments: Any, **options: Any) -> Template:
        """A format's optional parts would be looked for on disk at every drawing."""
        if name in self._missing:
            raise TemplateNotFound(str(name))
        try:
            return super().get_template(name, *arguments, **options)
        except TemplateNotFound:
            self._missing.add(str(name))
            raise

    def select_template(
        self, names: Iterable[str | Template], *arguments: Any, **options: Any
    ) -> Template:
        """Jinja's own doesn't go through `get_template`, and so would look on disk again."""
        for name in (names := list(names)):
            with suppress(TemplateNotFound):
                return self.get_template(name, *arguments, **options)
        raise TemplatesNotFound([str(name) for name in names])
