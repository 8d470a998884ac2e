"""Every route of the site, with its arguments filled in."""

from itertools import product

USUAL = {
    "seat": [1],
    "number": [1],
    "collection_id": [1],
    "filename": ["icon.svg"],
    "side": ["corp"],
    "game_id": ["netrunner"],
    "page": ["packs", "packup"],
    "kind": ["csv", "json"],
    "overlay": ["featured"],
}


def requests(site, method, **given):
    """Endpoints and addresses. An argument that nobody gives names nothing."""
    values = USUAL | {name: [value] for name, value in given.items()}
    adapter = site.app.url_map.bind("localhost")
    for rule in site.app.url_map.iter_rules():
        names = sorted(rule.arguments)
        for choice in product(*(values.get(name, ["nothing"]) for name in names)):
            if method in rule.methods:
                yield (
                    rule.endpoint,
                    adapter.build(rule.endpoint, dict(zip(names, choice, strict=True)), method),
                )
