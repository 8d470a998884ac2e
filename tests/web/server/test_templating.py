import pytest
from flask import Flask
from jinja2 import DictLoader, TemplateNotFound

from web.server.templating import QuickEnvironment

TEMPLATES = {
    "page": "{{ view.name }} {{ view.items is callable }} {{ view.absent is undefined }} {{ word }}"
    "{% include 'missing' ignore missing %}{% include ['missing', 'part'] %}",
    "part": " part",
}


@pytest.mark.parametrize("kind", [Flask.jinja_environment, QuickEnvironment])
def test_it_draws_what_flasks_own_does(kind):
    environment = kind(Flask(__name__), loader=DictLoader(TEMPLATES))
    environment.globals["word"] = "global"
    for _ in range(2):
        page = environment.get_template("page").render(view={"name": "Pod", "items": 3})
        assert page == "Pod True True global part"
        with pytest.raises(TemplateNotFound):
            environment.get_template("missing")
