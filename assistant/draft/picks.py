"""What is asked before a card is recorded as a pick, however it was entered."""

from assistant.draft.state import Draft
from assistant.sightings.sighting import Sighting

IS_A_PICK = "It is a pick"
WHOSE = "Whose pick is this? Tap the player, or show one badge beside it."
LIKE_THE_LAST = "This seat's last pick was a card like this. Ignore it if this is the same one."


def only(seats: set[int]) -> int | None:
    return min(seats) if len(seats) == 1 else None


def one_too_many(draft: Draft, seat: int) -> str:
    """What to say if the seat has no pick left to make."""
    is_full = len(draft.seats[seat].takes) >= draft.picks_each
    return f"{draft.header.who(seat)} has made every pick already." if is_full else ""


def is_like_the_last(draft: Draft, seat: int, card: str | None) -> bool:
    return [card] == [take.card for take in draft.seats[seat].takes[-1:]]


def is_beside_a_copy(cards: list[Sighting], card: str | None) -> bool:
    return any(seen.counted and seen.card == card for seen in cards)
