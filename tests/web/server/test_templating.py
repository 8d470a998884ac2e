import pytest
from flask import Flask
from jinja2 import DictLoader, FunctionLoader, TemplateNotFound

from web.server.templating import QuickEnvironment

TEMPLATES = {
    "page": "{{ view.name }} {{ view.items is callable }} {{ view.absent is undefined }} {{ word }}"
    "{% include 'missing' ignore missing %}{% include ['missing', 'part'] %}"
    "{% include ['missing', 'lost'] ignore missing %}",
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


def test_a_template_is_looked_for_once_whether_or_not_it_exists():
    asked = []
    loader = FunctionLoader(lambda name: asked.append(name) or TEMPLATES.get(name))
    environment = QuickEnvironment(Flask(__name__), loader=loader)
    for _ in range(3):
        environment.get_template("page").render(view={})
    assert asked == ["page", "missing", "part", "lost"]
