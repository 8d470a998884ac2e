"""Findings about picks by title. A title may be mistyped, so each is a warning at most."""

from collections import Counter
from collections.abc import Iterator

from assistant.common import words
from assistant.common.findings import Finding
from assistant.draft.bare.tracing import Tracing
from assistant.draft.doubles import DoubleEntries
from assistant.draft.packs import Pack
from assistant.draft.passing import Passing
from assistant.draft.seat_entries import PrivateFinding
from assistant.draft.state import Draft
from assistant.draft.takes import TakenCard
from assistant.draft.titles import TitlePicks

RETYPE = "If that title is wrong, have the host undo it, and type the right one as a missed pick."
WORDING = {
    "not-in-pack": ("that none of the packs due at that seat held", RETYPE),
    "taken-twice": ("of which no copy was left", f"{RETYPE} The wrong entry may be another's."),
    "out-of-turn": (
        "from a pack that was due at another turn",
        "If it is a pick that was missed, have the host undo it, and type it as one. If it was "
        "picked just now, check that the packs are going the right way, in order.",
    ),
}


def misfits(
    draft: Draft, titles: TitlePicks, doubles: DoubleEntries, tracing: Tracing | None
) -> Iterator[PrivateFinding]:
    """They depend on hidden cards. A seat is told once it can't take the entry back."""
    found: dict[tuple[str, int, int, bool], list[TakenCard]] = {}
    muddled = {
        (take.seat, titles.placement.booster_of(take) + near)
        for take in doubles.in_doubt
        for near in (-1, 0, 1)
    }
    being_asked = {take.seat for take in doubles.in_doubt}
    for take, code in (
        _without_labels(draft, titles, doubles, tracing)
        if tracing
        else _beside_labels(draft, titles)
    ):
        booster = titles.placement.booster_of(take)
        # After a fault, or with entries that may be doubles, its turn isn't known.
        if (take.seat, booster) not in muddled and titles.passings[booster].adds_up:
            # A title that another seat is asked about gets no warning. So that this silence
            # doesn't give that title away, no seat is told of any title meanwhile.
            is_held = draft.is_open(take) or bool(tracing and being_asked - {take.seat})
            found.setdefault((code, booster, take.seat, is_held), []).append(take)
    for (code, booster, seat, is_held), takes in found.items():
        what, advice = WORDING[code]
        how = "typed" if all(take.by == "hand" or not tracing for take in takes) else "entered"
        message = (
            f"{draft.named(booster)}: {draft.header.who(seat)} has "
            f"{words.count(len(takes), 'card')} {how} by title {what}."
        )
        last = takes[-1].event
        finding = Finding(code, "warning", message, advice, (seat,), booster, last, len(takes))
        yield PrivateFinding(finding, None if is_held else seat)


def too_many(passing: Passing, seat: int) -> Iterator[Finding]:
    """This goes by counting alone, so everyone may be told."""
    takes = passing.takes[seat]
    if passing.draft.packs and len(takes) > passing.size and passing.has_typed(seat):
        yield passing.finding(
            "too-many-picks",
            "gap",
            f"{len(takes)} picks are recorded for {passing.who(seat)}, "
            f"who had {passing.size} turns.",
            "A card was probably typed and scanned too. That seat's page, or the judge's view, "
            "asks which.",
            seat,
            cases=len(takes) - passing.size,
        )


def _beside_labels(draft: Draft, titles: TitlePicks) -> Iterator[tuple[TakenCard, str]]:
    yield from ((take, "not-in-pack") for take in titles.in_no_pack)
    yield from ((take, "out-of-turn") for take in titles.out_of_turn)
    yield from ((take, "taken-twice") for take in _beyond_the_copies(draft, titles))


def _without_labels(
    draft: Draft, titles: TitlePicks, doubles: DoubleEntries, tracing: Tracing
) -> Iterator[tuple[TakenCard, str]]:
    """Here turns are only inferred, so a title is wrong only if no turn could put it right."""
    left = Counter(draft.header.labels.get(label, "") for label in draft.packs_holding)
    left.update(card for pack in draft.packs for card in pack.bare.elements())
    found = {take: "not-in-pack" for take in titles.in_no_pack if take.card not in left}
    if draft.has_all_packs and not titles.partly_known:
        takes = (take for take in draft.takes if take.card)
        for take in sorted(takes, key=lambda x: (draft.is_open(x), not x.pack, x.time)):
            left[take.card or ""] -= 1
            if left[take.card or ""] < 0 and not (take.label or take.pack):
                found.setdefault(take, "taken-twice")
    asked_about = {take.card for take in doubles.in_doubt}
    return (pair for pair in (found | tracing.strays).items() if pair[0].card not in asked_about)


def _beyond_the_copies(draft: Draft, titles: TitlePicks) -> Iterator[TakenCard]:
    """Labels come first, and then typed picks in turn, so that an open one displaces nothing."""
    claimed: Counter[tuple[Pack | None, str | None]] = Counter()
    for take in sorted(titles.turn_of, key=lambda take: (draft.is_open(take), take.time)):
        pack = titles.sure_pack(take)
        labels = [x for x in draft.copies(take.card) if x in draft.packs_holding]
        free = [label for label in labels if not draft.firm_takers(label)]
        claimed.update({(pack, take.card), (None, take.card)})
        if pack and pack not in titles.partly_known:
            is_gone = claimed[pack, take.card] > len(pack.labels.keys() & free)
        else:
            all_known = draft.has_all_packs and not titles.partly_known
            is_gone = all_known and claimed[None, take.card] > len(free)
        if is_gone:
            yield take
