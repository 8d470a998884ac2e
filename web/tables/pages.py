"""The pages that every kind of table has, and moving records in and out."""

from flask import Blueprint, Response, abort, url_for

from assistant.rules.audience import HOST, JUDGE, PUBLIC
from assistant.table.records import read_record, write_record
from web.common import auth, edits, forms
from web.common.forms import Form, SeatForm, Switch, Trimmed, Yes
from web.common.services import services
from web.tables.table_page import open_new_table, render_table

blueprint = Blueprint("tables", __name__, url_prefix="/tables")


class JudgeView(Form):
    open: Yes = False


class SeatName(SeatForm):
    name: Trimmed = ""


@blueprint.get("/<table_id>")
def table(table_id: str) -> str:
    return render_table("table.html", table_id, HOST if auth.audience() == HOST else PUBLIC)


@blueprint.get("/<table_id>/log")
def log(table_id: str) -> str:
    auth.require_host()
    return render_table("tables/log.html", table_id, HOST)


@blueprint.get("/<table_id>/judge")
def judge(table_id: str) -> str:
    who = auth.require_staff()
    is_open = who == JUDGE or services().store.tables.judge_view(table_id)[0]
    if not is_open:
        return render_table("tables/judge_gate.html", table_id, HOST)
    return render_table("judge.html", table_id, JUDGE)


@blueprint.post("/<table_id>/judge")
def set_judge_view(table_id: str) -> Response:
    auth.require_host()
    is_open = JudgeView.sent().open
    services().store.tables.set_judge_view(table_id, is_open)
    return forms.done(url_for(".judge" if is_open else ".table", table_id=table_id))


@blueprint.post("/<table_id>/name")
def rename(table_id: str) -> Response:
    auth.require_host()
    if not edits.changed("name"):
        return forms.done(message="The name is unchanged.")
    event = {"type": "rename", **SeatName.sent().model_dump()}
    services().store.tables.append(table_id, event, HOST)
    if services().store.tournaments.id_of(table_id):
        return forms.done(message="Renamed here. Change it on the tournament's Players page too.")
    return forms.done(message="Renamed.")


@blueprint.app_template_global()
def is_put_away(table_id: str) -> bool:
    return table_id in services().store.tables.put_away()


@blueprint.post("/<table_id>/put-away")
def put_away(table_id: str) -> Response:
    auth.require_host()
    tables, is_away = services().store.tables, Switch.sent().on
    if table_id not in tables.formats():
        abort(404, "There is no such table.")
    tables.set_put_away([table_id], is_away)
    return forms.done(message="Put away. Nothing is deleted." if is_away else "Brought back.")


@blueprint.post("/import")
def import_record() -> Response:
    auth.require_host()
    record = read_record(*forms.upload())
    if known := services().store.tables.published_as(record):  # the history would count it twice
        return forms.done(url_for(".table", table_id=known), "That draft is here already.")
    return open_new_table(record)


@blueprint.get("/<table_id>/record.jsonl")
def export_record(table_id: str) -> Response:
    auth.require_host()
    tables = services().store.tables
    table = tables.get(table_id)
    if table.has_secrets and not tables.judge_view(table_id)[0]:
        abort(403, "The record shows every hidden card. Open the judge's view first.")
    return forms.download(write_record(table), f"{table.header.name or 'table'}.jsonl")
