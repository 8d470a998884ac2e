"""`tableside cube`."""

import json

import click

from assistant.common import words
from web.cli.home import open_store


@click.group()
def cube() -> None:
    """Read a cube's history."""


@cube.command()
@click.argument("name")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
def stats(name: str, as_json: bool) -> None:
    """How each card of a collection has fared in its published drafts, earliest picks first."""
    store = open_store()
    key = store.collections.id_of(name)
    cards = sorted(store.history.cards(key), key=lambda x: (not x.placed, x.average_pick or 0))
    if as_json:
        rows = [
            {"card": x.card.id, "seen": x.seen, "picked": x.picked, "average_pick": x.average_pick}
            for x in cards
        ]
        click.echo(json.dumps(rows))
        return
    click.echo(f"From {words.count(store.history.sample(key).drafts, 'published draft')}.")
    click.echo("Seen  Picked  Average pick    In decks   Games won  Card")
    for each in cards:
        average = f"{each.average_pick:.1f}" if each.placed else "-"
        decks = f"{each.decks} of {each.pools}" if each.pools else "-"
        won = f"{each.wins} of {each.games}" if each.games else "-"
        title = each.card.title + ("" if each.copies else " (no longer in the cube)")
        click.echo(
            f"{each.seen:>4}  {each.picked:>6}  {average:>12}  {decks:>10}  {won:>10}  {title}"
        )
