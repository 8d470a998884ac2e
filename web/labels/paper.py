"""Labels to print: a collection's, blank ones, badges and the alignment page."""

from flask import Blueprint, Response, render_template, url_for

from assistant.common import words
from assistant.games.registry import GAMES
from scanner.paper.sheets import CODE_SIZES_MM, Layout, alignment_page
from scanner.paper.stocks import STOCKS
from web.common import auth, forms
from web.common.forms import Amount, Form, Whole
from web.common.services import services
from web.labels import printing
from web.tables.format_ui import format_uis

blueprint = Blueprint("paper", __name__, url_prefix="/collections")
blueprint.before_request(auth.require_host)

PAPER = {"stocks": STOCKS, "code_sizes": CODE_SIZES_MM, "misprints": printing.misprints}
TABLES_OFFERED = 6


class Printing(Form):
    stock: str = printing.DEFAULT_STOCK
    size: Whole = CODE_SIZES_MM[0]
    start: Whole = 1
    right: Amount = 0
    down: Amount = 0
    labels: str = ""
    only: str = ""  # one label's own button, which outranks `labels`
    seats: Whole = 8

    @property
    def layout(self) -> Layout:
        return printing.layout_for(self.stock, self.size, self.start, (self.right, self.down))


class NewBlanks(Form):
    count: Whole = 0


@blueprint.get("/blanks")
def blanks() -> str:
    store = services().store
    return render_template(
        "labels/blanks.html",
        made=len(store.collections.blanks().payloads),
        collections=store.collections.offered_names(),
        tables={key: table.header for key, table in store.tables.recent(TABLES_OFFERED).items()},
        format_uis=format_uis(),
        games=GAMES,
        **PAPER,
    )


@blueprint.post("/blanks")
def make_blanks() -> Response:
    with services().store.collections.editing_blanks() as stored:
        made = stored.add(NewBlanks.sent().count)
    message = f"Made {words.count(len(made), 'blank label')}. Now print them."
    return forms.done(url_for(".blanks", labels=f"{made[0]}-{made[-1]}"), message)


@blueprint.get("/blanks.pdf")
def blanks_pdf() -> Response:
    form = Printing.sent()
    pdf = printing.blanks_pdf(services().store.collections.blanks(), form.layout, form.labels)
    return forms.download(pdf, "blank labels.pdf", inline=True)


@blueprint.get("/<int:collection_id>/labels.pdf")
def labels_pdf(collection_id: int) -> Response:
    collection, form = services().store.collections.get(collection_id), Printing.sent()
    pdf = printing.labels_pdf(collection, form.layout, form.only or form.labels)
    return forms.download(pdf, f"{collection.name}.pdf", inline=True)


@blueprint.get("/alignment.pdf")
def alignment_pdf() -> Response:
    return forms.download(alignment_page(Printing.sent().layout), "alignment.pdf", inline=True)


@blueprint.get("/badges.pdf")
def badges_pdf() -> Response:
    form = Printing.sent()
    return forms.download(printing.badges_pdf(form.seats, form.layout), "badges.pdf", inline=True)
