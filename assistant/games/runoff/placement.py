"""Where a drawn card goes, and why."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from assistant.common import words
from assistant.games.runoff.pieces import Server


@dataclass(frozen=True)
class Preference:
    measure: Callable[[Server], int]
    best: Callable[[list[int]], int]
    phrase: str


MOST_PROPERTY = Preference(lambda server: len(server.loot), max, "the most Runner property")
LEAST_PROPERTY = Preference(lambda server: len(server.loot), min, "the least Runner property")
MOST_ICE = Preference(lambda server: len(server.ice), max, "the most ice")
LEAST_ICE = Preference(lambda server: len(server.ice), min, "the least ice")


def server_for_ice(servers: Sequence[Server]) -> tuple[Server, str]:
    """The one with the most Runner property; in a tie, the one with the least ice."""
    return _choose(servers, (MOST_PROPERTY, LEAST_ICE))


def server_for_property(servers: Sequence[Server]) -> tuple[Server, str]:
    """Of those with ice, if any, the one with the least property; in a tie, the most ice."""
    iced = [server for server in servers if server.ice]
    if not iced:
        server, why = _choose(servers, (LEAST_PROPERTY,))
        return server, f"No server has ice, so all count. {why}"
    if len(iced) == 1:
        return iced[0], f"Server {iced[0].number} is the only one with ice."
    server, why = _choose(iced, (LEAST_PROPERTY, MOST_ICE))
    return server, why if len(iced) == len(servers) else f"Only servers with ice count. {why}"


def _choose(servers: Sequence[Server], preferences: Sequence[Preference]) -> tuple[Server, str]:
    """A tie that outlasts every preference goes to the lowest number."""
    if len(servers) == 1:
        return servers[0], "It is the only server."
    ties: list[str] = []
    for preference in preferences:
        best = preference.best([preference.measure(server) for server in servers])
        servers = [server for server in servers if preference.measure(server) == best]
        if len(servers) == 1:
            verdict = f"Server {servers[0].number} has {preference.phrase} ({best})"
            return servers[0], " ".join([*ties, f"{verdict}{' of those' if ties else ''}."])
        numbers = words.join(server.number for server in servers)
        ties.append(f"Servers {numbers} tie for {preference.phrase} ({best}).")
    return servers[0], " ".join([*ties, "The lowest number takes it."])
