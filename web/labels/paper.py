"""Labels to print: a collection's, blank ones, badges and the alignment page."""

from flask import Blueprint, Response, render_template, request, url_for

from assistant.common import words
from assistant.games.registry import GAMES
from scanner.paper.sheets import CODE_SIZES_MM, Layout, alignment_page
from scanner.paper.stocks import STOCKS
from web.common import auth, forms
from web.common.services import services
from web.labels import printing
from web.tables.format_ui import format_uis

blueprint = Blueprint("paper", __name__, url_prefix="/collections")
blueprint.before_request(auth.require_host)

PAPER = {"stocks": STOCKS, "code_sizes": CODE_SIZES_MM, "misprints": printing.misprints}
TABLES_OFFERED = 6


def _layout() -> Layout:
    return printing.layout_for(
        request.args.get("stock", printing.DEFAULT_STOCK),
        forms.whole_number("size", CODE_SIZES_MM[0]),
        forms.whole_number("start", 1),
        (forms.number("right"), forms.number("down")),
    )


@blueprint.get("/blanks")
def blanks() -> str:
    store = services().store
    return render_template(
        "labels/blanks.html",
        made=len(store.collections.blanks().payloads),
        collections=store.collections.names(),
        tables={key: table.header for key, table in store.tables.recent(TABLES_OFFERED).items()},
        format_uis=format_uis(),
        games=GAMES,
        **PAPER,
    )


@blueprint.post("/blanks")
def make_blanks() -> Response:
    with services().store.collections.editing_blanks() as stored:
        made = stored.add(forms.whole_number("count"))
    message = f"Made {words.count(len(made), 'blank label')}. Now print them."
    return forms.done(url_for(".blanks", labels=f"{made[0]}-{made[-1]}"), message)


@blueprint.get("/blanks.pdf")
def blanks_pdf() -> Response:
    stored = services().store.collections.blanks()
    pdf = printing.blanks_pdf(stored, _layout(), request.args.get("labels", ""))
    return forms.download(pdf, "blank labels.pdf", inline=True)


@blueprint.get("/<int:collection_id>/labels.pdf")
def labels_pdf(collection_id: int) -> Response:
    collection = services().store.collections.get(collection_id)
    which = request.args.get("only") or request.args.get("labels", "")
    pdf = printing.labels_pdf(collection, _layout(), which)
    return forms.download(pdf, f"{collection.name}.pdf", inline=True)


@blueprint.get("/alignment.pdf")
def alignment_pdf() -> Response:
    return forms.download(alignment_page(_layout()), "alignment.pdf", inline=True)


@blueprint.get("/badges.pdf")
def badges_pdf() -> Response:
    pdf = printing.badges_pdf(forms.whole_number("seats", 8), _layout())
    return forms.download(pdf, "badges.pdf", inline=True)
