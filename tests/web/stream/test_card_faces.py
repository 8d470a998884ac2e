"""Card text is drawn with its symbols, and nothing in card data can reach the page as markup."""

from html.parser import HTMLParser

import pytest
from flask import get_template_attribute
from hypothesis import given
from hypothesis import strategies as st

from assistant.cards.catalog import Card
from web.games.netrunner.card_style import CARD_STYLE
from web.stream.card_text import card_text, symbol


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.seen, self.unclosed = set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.seen |= {tag, *(name for name, _ in attributes)}
        self.unclosed.append(tag)

    def handle_endtag(self, tag):
        assert self.unclosed.pop() == tag


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("Gain 12[credit].", f'Gain <span class="amount">12{symbol("credit")}</span>.'),
        ("[subroutine] End", f'<span class="amount">{symbol("subroutine")}</span> End'),
        ("Pay. [subroutine]", card_text("Pay.\n[subroutine]", CARD_STYLE)),
        ("Trace[3]. Trace[X]", "Trace<sup>3</sup>. Trace<sup>X</sup>"),
        ("6 [haas-bioroid] cards", "6 Haas-Bioroid cards"),
        ("<strong>AI</strong> <em>(R&D)</em>", "<b>AI</b> <i>(R&amp;D)</i>"),
        ("Either<ul><li>one</li></ul>", "Either<ul><li>one</li></ul>"),
        ("2[melee]", '<span class="amount">2<span class="token">melee</span></span>'),
        ("<cite>Anon</cite> <script>", "<i>Anon</i> &lt;script&gt;"),
        ("</ul></li><strong>open", "<b>open</b>"),
    ],
)
def test_card_text(text, html):
    assert card_text(text, CARD_STYLE) == html


PIECES = ["<strong>", "</b>", "<ul>", "</ul>", "<li>", "</li>", "<em>", "</em>", "[click]", "\n"]
PIECES += ["<img src=x onerror=y>", "<b onclick=y>", "</div>", "<", ">", "[", "]", '"', "<!--"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4)).map("".join))
def test_any_text_gives_balanced_and_harmless_markup(text):
    tags = Tags(card_text(text, CARD_STYLE))
    assert tags.unclosed == []
    assert tags.seen <= {"b", "i", "ul", "li", "sup", "span", "class", "role", "aria-label"}


@pytest.mark.parametrize("odd", [None, 3, '"><img src=x>', ["<img src=x>", 1], {"a": []}])
def test_a_card_with_odd_facts_is_still_drawn(site, odd):
    names = ("text", "subtypes", "cost", "strength", "faction_id", "is_unique", "agenda_points")
    card = Card(id="odd", title="<img src=x>", type="ice", facts=dict.fromkeys(names, odd))
    with site.app.test_request_context():
        face = get_template_attribute("stream/card.html", "card_face")(card, "netrunner")
    assert "&lt;img src=x&gt;</h3>" in face
    assert "img" not in Tags(face).seen
