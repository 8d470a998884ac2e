import pytest

from scanner import FaceIndex, FaceReader
from tests.helpers.face_tables import KNOWN
from tests.helpers.faces import image_files


@pytest.fixture(scope="package")
def index(tmp_path_factory):
    return FaceIndex(image_files(tmp_path_factory.mktemp("images"), KNOWN))


@pytest.fixture
def reader(index):
    return FaceReader(index)
