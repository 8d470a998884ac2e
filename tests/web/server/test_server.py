import datetime
import os

import pytest
from cryptography.hazmat.primitives import serialization

from web.common.certificate import FILE_NAME, VALID, kept_certificate, load_certificate, self_signed
from web.common.network import listen

NOW = datetime.datetime.now(datetime.UTC)


@pytest.mark.parametrize(("lan", "address"), [(False, "127.0.0.1"), (True, "0.0.0.0")])
def test_the_server_listens_on_loopback_unless_told_otherwise(lan, address):
    with listen(0, lan) as listener:
        assert listener.getsockname()[0] == address


def test_a_busy_port_is_explained(tableside):
    with listen(0, lan=False) as taken:
        result = tableside("serve", "--port", taken.getsockname()[1], status=2)
    assert "choose another with --port" in result.stderr


def test_the_certificate_is_made_once_and_kept_private_wherever_the_laptop_goes(tmp_path):
    first = kept_certificate(tmp_path, ["192.168.1.5"])
    assert kept_certificate(tmp_path, ["10.0.0.7"]).fingerprint == first.fingerprint
    assert os.name == "nt" or (tmp_path / FILE_NAME).stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    "kept",
    [b"", self_signed(["old"], NOW - VALID), self_signed(["early"], NOW + VALID)],
    ids=["empty", "lapsed", "not yet valid"],
)
def test_a_damaged_or_lapsed_certificate_is_replaced(tmp_path, kept):
    (tmp_path / FILE_NAME).write_bytes(kept)
    assert NOW + VALID / 2 < kept_certificate(tmp_path, ["laptop"]).expires < NOW + 1.5 * VALID


def test_the_hosts_own_certificate_is_checked_before_anything_starts(tableside, tmp_path):
    def file(name, content):
        (tmp_path / name).write_bytes(content)
        return tmp_path / name

    def complaint(*arguments):
        return tableside("serve", "--port", 0, *arguments, status=2).stderr

    own, other = (self_signed(["cube.example"], NOW) for _ in range(2))
    cut = own.index(b"-----BEGIN PRIVATE")
    cert, key = file("cert.pem", own[:cut]), file("key.pem", own[cut:])
    locked = serialization.load_pem_private_key(own[cut:], None).private_bytes(
        serialization.Encoding.PEM,
        serialization.PrivateFormat.PKCS8,
        serialization.BestAvailableEncryption(b"secret"),
    )
    assert load_certificate(cert, key).expires > NOW
    assert "absent.pem: can't be read" in complaint("--cert", tmp_path / "absent.pem")
    assert "key.pem: this is no PEM certificate" in complaint("--cert", key)
    assert "--key" in complaint("--cert", cert)
    assert "not the key of" in complaint("--cert", cert, "--key", file("other.pem", other))
    assert "has a password" in complaint("--cert", cert, "--key", file("locked.pem", locked))
    assert "--key needs --cert" in complaint("--key", key)
