"""What a printed label says: a kind, an id and a Luhn check digit, 17 digits in all.

Printed labels are stored data, so none of this may change.
"""

import secrets

CARD, BADGE, CORNER, ACTION, BLANK = "1", "2", "3", "4", "5"
ID_DIGITS = 15
SHORT_DIGITS = 6
MAX_SEATS = 32


def _payload(kind: str, number: int) -> str:
    body = f"{kind}{number:0{ID_DIGITS}d}"
    digits = [int(digit) for digit in reversed(body)]
    total = sum(sum(divmod(2 * digit, 10)) for digit in digits[::2]) + sum(digits[1::2])
    return f"{body}{-total % 10}"


def new_card_label() -> str:
    """Random, because anyone who can see the table can decode it."""
    return _payload(CARD, secrets.randbelow(10**ID_DIGITS))


def new_blank_label() -> str:
    """The only kind whose meaning may change, since its sleeve is used again."""
    return _payload(BLANK, secrets.randbelow(10**ID_DIGITS))


def is_our_label(payload: str) -> bool:
    digits = payload.isascii() and payload.isdigit() and len(payload) == ID_DIGITS + 2
    return digits and payload == _payload(payload[0], int(payload[1:-1]))


def is_card_label(payload: str) -> bool:
    """Printed with its card's title, or blank."""
    return payload.startswith((CARD, BLANK)) and is_our_label(payload)


def is_blank(payload: str) -> bool:
    return payload.startswith(BLANK) and is_our_label(payload)


def badge(seat: int) -> str:
    return _payload(BADGE, seat)


SEAT_OF_BADGE = {badge(seat): seat for seat in range(1, MAX_SEATS + 1)}


def corner(number: int) -> str:
    """A marker for one corner of a play area."""
    return _payload(CORNER, number)


def action_card(number: int) -> str:
    return _payload(ACTION, number)


def short_number(payload: str) -> str:
    """The digits printed beside a code, to type when the camera can't read it."""
    return payload[-SHORT_DIGITS:]
