"""A page's form, sent as a browser without scripts would send it."""

from html.parser import HTMLParser

from werkzeug.datastructures import MultiDict


class Form(HTMLParser):
    """The first form on the page with a field of this name, or this button, as it is drawn now."""

    def __init__(self, visitor, page, field=None, button=None):
        super().__init__()
        self.visitor, self._forms, self._open = visitor, [], None
        self._button, self._buttons = None, {}
        self.feed(visitor.get(page).text)
        if button:
            (action, self.fields), pressed = self._buttons[button]
            self.fields[pressed["name"]] = pressed["value"]
        else:
            action, self.fields = next(form for form in self._forms if field in form[1])
        self.action = action or page

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self._forms.append((given.get("action"), MultiDict()))
        if not self._forms:
            return
        fields, name, kind = self._forms[-1][1], given.get("name"), given.get("type")
        if tag in ("select", "textarea"):
            self._open = tag, name
        elif tag == "button":
            self._button = given
        elif tag == "option" and self._open:
            if "selected" in given or self._open[1] not in fields:
                fields[self._open[1]] = given.get("value")
        elif tag == "input" and name and kind != "file":
            is_box = kind in ("checkbox", "radio")
            if "checked" in given or not is_box:
                fields.add(name, given.get("value", "on" if is_box else ""))

    def handle_data(self, data):
        if self._button:
            self._buttons[data], self._button = (self._forms[-1], self._button), None
        if self._open and self._open[0] == "textarea":
            self._forms[-1][1][self._open[1]] = data.replace("\n", "\r\n")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._open = None

    def send(self, **changes):
        fields = self.fields.copy()
        for name, value in changes.items():
            fields.setlist(name, value if isinstance(value, list) else [value])
        reply = self.visitor.post(self.action, data=fields, headers={"Accept": "application/json"})
        assert reply.status_code == 200, reply.text
        return reply.json
