"""A folder of images, however it was named and saved."""

import io
import json

import cv2
import pytest
from PIL import Image

from assistant.common.errors import InputError
from assistant.games.registry import GAMES
from tests.helpers.faces import demo_cards, face_of, jpeg_of
from tests.helpers.known_faces import ART, CARDS, import_cards, known, table_of
from tests.helpers.needs import shared
from web.cards import folders
from web.cards.file_names import named

GAME = "netrunner"
MOAT, WAGE, TWIN, WALL = (ART[f"0100{n}"] for n in (1, 2, 3, 4))


@pytest.fixture
def catalog(services):
    return import_cards(services.store)


@pytest.fixture
def take(tmp_path, tableside, catalog, services):
    def run(files, game=GAME, status=0):
        run.count += 1
        (folder := tmp_path / f"my cards {run.count}").mkdir()
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        result = tableside("cards", "images", game, "--from", folder, status=status)
        services.store.look_for_outside_change()
        return result

    run.count = 0
    return run


def saved(card, kind, change=lambda image: image, **options):
    change(Image.fromarray(face_of(card)[..., ::-1])).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def shows(services, card, art):
    image = cv2.imread(str(services.faces.images.find(GAME, card)))
    return image.shape == face_of(art).shape and cv2.absdiff(image, face_of(art)).mean() < 6


@pytest.mark.parametrize(
    ("name", "card", "code", "kind"),
    [
        ("01001.JPG", "moat", "01001", "front"),
        ("1001.jpg", "moat", "01001", "front"),
        ("01001.jpg.png", "moat", "01001", "front"),
        ("01001 - Moat.webp", "moat", "01001", "front"),
        ("Moat (02001).png", "moat", "02001", "front"),
        ("01003-0.webp", "twin", "01003-0", "back"),
        ("01003_back.png", "twin", "01003", "back"),
        ("01001-alt.png", "moat", "01001", "other"),
        ("01001 (1).jpg", "moat", "01001", "other"),
        ("deja_wage.jpeg", "wage", "own", "front"),
        ("De\u0301ja\u0300 Wage.jpg", "wage", "own", "front"),
        ("Twin - Two Sides.jpg", "twin", "own", "front"),
        ("Twin_ Two Sides (back).jpg", "twin", "own", "back"),
        ("Wall 2.0.png", "wall", "own", "front"),
        ("012 Wall 2.0.png", "wall", "own", "front"),
        ("Wall 2.0 - Copy (2).png", "wall", "own", "other"),
        ("Moat [First Set].png", "moat", "own", "other"),
    ],
)
def test_names_that_people_give(catalog, name, card, code, kind):
    found = named(catalog, name)
    found_kind = "back" if found.is_back else "front" if found.is_exact else "other"
    assert (found.card.id, found.code, found_kind) == (card, code, kind)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("IMG_01001.jpg", "no card is called"),
        ("1.jpg", "no card is called"),
        ("010011.jpg", "no card is called"),
        ("Wall 3.0.jpg", 'Did you mean "Wall 2.0"'),
        ("01001 Wall 2.0.jpg", '01001 is "Moat", not "Wall 2.0"'),
        (".jpg", "no card is called"),
    ],
)
def test_a_name_is_never_guessed_at(catalog, name, cause):
    with pytest.raises(InputError, match=cause):
        named(catalog, name)


@pytest.mark.parametrize(
    ("game", "path"), [(GAME, "netrunner"), ("destiny", "destiny"), ("rift", "rift.csv")]
)
def test_every_real_card_is_found_by_its_code_and_by_its_title(services, game, path):
    catalog = services.store.cards.import_path(
        GAMES[game], shared(f"cards/{path}"), lambda *_: None
    )
    assert {code: named(catalog, f"{code}.jpg").card.id for code in catalog.codes} == catalog.codes
    titled = [card for card in catalog.downloaded if catalog.find(card.title) is card]
    assert len(titled) > 0.8 * len(catalog.downloaded)
    for card in titled:
        file_name = "".join("_" if c in '<>:"/\\|?*' else c for c in card.title) + ".png"
        assert named(catalog, file_name).card is card


def test_an_untidy_folder_gives_what_a_clean_one_does(take, services):
    (exif := Image.Exif())[0x0112] = 6
    result = take(
        {
            "Core Set/ice/01001.PNG": saved(MOAT, "PNG", lambda image: image.convert("RGBA")),
            "Core Set/ice/._01001.PNG": b"\0\5\26\7",
            "__MACOSX/01002.jpg": b"\0\5\26\7",
            "01002.JPEG": saved(WAGE, "JPEG", lambda x: x.rotate(90, expand=True), exif=exif),
            "01003.jpg": saved(TWIN, "WEBP", quality=95),
            "01004.jpg": saved(WALL, "JPEG", lambda x: x.rotate(90, expand=True).convert("CMYK")),
            "Thumbs.db": b"x",
        }
    )
    assert "took 4 images" in result.stdout and "._" not in result.stderr
    assert known(services.faces, MOAT, WAGE, TWIN, WALL) == ["moat", "wage", "twin", "wall"]
    assert shows(services, "moat", MOAT) and shows(services, "wage", WAGE)


def test_a_damaged_a_misnamed_and_a_missing_image_are_named_and_the_rest_work(take, services):
    files = {"01001.jpg": jpeg_of(MOAT), "01002.jpg": jpeg_of(WAGE)[:999], "Mote.jpg": b"x"}
    said = take(files | {"01003.png": saved(TWIN, "PNG", lambda x: x.point(lambda _: 9))}).stderr
    assert "01002.jpg (Déjà Wage): The file is damaged" in said
    assert 'Mote.jpg: no card is called "Mote"' in said
    assert "Twin: Two Sides (01003): an image is damaged, or too plain" in said
    assert "No image: Déjà Wage; Wall 2.0." in said
    assert known(services.faces, MOAT, WAGE) == ["moat"]


def test_backs_and_other_arts_are_known_but_the_newest_front_is_shown(take, services, home):
    small = saved(MOAT, "JPEG", lambda image: image.resize((150, 210)))
    files = {"01001.jpg": jpeg_of(CARDS[6]), "02001.jpg": jpeg_of(MOAT), "small/02001.jpg": small}
    files |= {"promos/02001.jpg": jpeg_of(CARDS[7]), "Twin Two Sides back.jpg": jpeg_of(TWIN)}
    for _ in range(2):
        take(files)
        assert len(list((home / "images").glob("*.jpg"))) == 4
    assert known(services.faces, CARDS[6], CARDS[7], MOAT, TWIN) == ["moat"] * 3 + ["twin"]
    assert shows(services, "moat", MOAT) and services.faces.images.find(GAME, "twin") is None


def test_a_wrong_image_can_be_replaced_or_removed(take, site):
    take({"01001.jpg": jpeg_of(WAGE), "01004.jpg": jpeg_of(WALL), "Moat 2.jpg": jpeg_of(TWIN)})
    take({"01001.jpg": jpeg_of(MOAT)})
    faces, remove = site.services.faces, "/cards/images/netrunner/remove"
    assert known(faces, MOAT, WAGE, TWIN, WALL) == ["moat", "moat", "wall"]
    assert site.host.post(remove, data={"card": "moat"}).json["message"] == "Removed 2 images."
    assert known(faces, MOAT, TWIN, WALL) == ["wall"]
    assert site.host.post(remove).status_code == 422
    site.host.post(remove, data={"everything": "yes"})
    assert (known(faces, WALL), faces.status(GAME).state) == ([], "none")
    assert site.services.store.streams.broadcast().images_fetched == []


def test_a_game_with_no_codes_goes_by_title_and_scan_names_its_cards(take, tableside, tmp_path):
    cards = list(demo_cards("rift").values())[:2]
    take({f"{card.title}.jpg": jpeg_of(card.id, "rift") for card in cards}, "rift")
    frame = table_of(*(face_of(card.id, "rift") for card in [*cards, cards[0]]))
    cv2.imwrite(str(photo := tmp_path / "deck.png"), frame)
    line = json.loads(tableside("scan", photo, "--json", "--game", "rift").stdout)
    assert sorted(x["card"] for x in line["cards"]) == sorted(c.id for c in [*cards, cards[0]])


def test_a_folder_that_gives_nothing_says_why(take, tableside, tmp_path, monkeypatch):
    assert "no JPEG, PNG or WebP" in take({"notes.txt": b""}, status=2).stderr
    said = take({"01001.jpg": b""}, "destiny", status=2).stderr
    assert "card data first: `tableside cards update destiny`" in said and "01001" not in said
    absent = tableside("cards", "images", GAME, "--from", tmp_path / "absent", status=2)
    assert "no such folder" in absent.stderr
    assert "with --from" in tableside("cards", "images", "rift", status=2).stderr
    monkeypatch.setattr(folders, "MOST_FILES", 2)
    assert "over 2 files" in take(dict.fromkeys("abc", b""), status=2).stderr
