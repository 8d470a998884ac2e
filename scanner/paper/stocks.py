"""Label sheets, in millimetres from the page's top left corner."""

from dataclasses import dataclass

A4, LETTER = (210.0, 297.0), (215.9, 279.4)


@dataclass(frozen=True)
class Stock:
    name: str
    page: tuple[float, float]
    label: tuple[float, float]
    grid: tuple[int, int]  # columns, rows
    corner: tuple[float, float]
    pitch: tuple[float, float]
    cut_by_hand: bool = False

    @property
    def per_page(self) -> int:
        return self.grid[0] * self.grid[1]


STOCKS = {
    "L7651": Stock("Avery L7651 (A4)", A4, (38.1, 21.2), (5, 13), (4.7, 10.9), (40.6, 21.2)),
    "L7654": Stock("Avery L7654 (A4)", A4, (45.7, 25.4), (4, 10), (10, 22), (48.5, 25.4)),
    "OL975": Stock(
        "OnlineLabels OL975 (Letter)", LETTER, (38.1, 25.4), (5, 10), (12.7, 12.7), (38.1, 25.4)
    ),
    "OL5425": Stock(
        "OnlineLabels OL5425 (Letter, square)",
        LETTER,
        (25.4, 25.4),
        (8, 10),
        (6.35, 12.7),
        (25.4, 25.4),
    ),
    "slips-a4": Stock(
        "Plain A4 paper, cut into slips", A4, (48, 27), (4, 10), (9, 13.5), (48, 27), True
    ),
    "slips-letter": Stock(
        "Plain Letter paper, cut into slips", LETTER, (48, 27), (4, 9), (12, 18), (48, 27), True
    ),
}
