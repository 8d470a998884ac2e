"""The certificate that lets a phone's browser open its camera."""

import datetime
import hashlib
import ipaddress
import secrets
import ssl
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from assistant.common.errors import InputError, StorageError

FILE_NAME = "https.pem"
VALID = datetime.timedelta(days=800)  # Apple's devices refuse one that lasts over 825
BACKDATED = datetime.timedelta(days=2)  # for phones whose clocks are behind
RENEWED_WITH = datetime.timedelta(days=7)  # to go, so that it never lapses in an event
FINGERPRINT_DIGITS = 20  # someone may have to type it


@dataclass(frozen=True)
class Certificate:
    context: ssl.SSLContext
    fingerprint: str
    expires: datetime.datetime


def fingerprint_of(der: bytes) -> str:
    return hashlib.sha256(der).hexdigest()[:FINGERPRINT_DIGITS]


def load_certificate(chain: Path, key: Path | None = None) -> Certificate:
    """Both are PEM files. Without `key`, the first holds that too."""
    key, pem = key or chain, _read(chain)
    try:
        leaf = x509.load_pem_x509_certificates(pem)[0]
    except ValueError as error:
        raise InputError(f"{chain}: this is no PEM certificate (BEGIN CERTIFICATE)") from error
    if b"PRIVATE KEY" not in _read(key):
        raise InputError(f"{key}: this holds no PEM private key. Name the key's file with --key")

    def refuse_password() -> str:
        raise InputError(f"{key}: this key has a password. Save a copy without one")

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(chain, key, refuse_password)
    except ssl.SSLError as error:
        raise InputError(f"{key}: this is not the key of {chain}, or it is damaged") from error
    der = leaf.public_bytes(serialization.Encoding.DER)
    return Certificate(context, fingerprint_of(der), leaf.not_valid_after_utc)


def kept_certificate(home: Path, names: Sequence[str]) -> Certificate:
    """The same one at every start and venue, since a phone warns afresh of each new one."""
    path, now = home / FILE_NAME, datetime.datetime.now(datetime.UTC)
    with suppress(InputError):  # missing or damaged, and a new one costs only a warning
        # One that lasts too long was made while the clock was ahead, and isn't valid yet.
        if RENEWED_WITH < (kept := load_certificate(path)).expires - now <= VALID:
            return kept
    draft = path.with_suffix(".new")
    try:
        draft.touch(mode=0o600)  # it will hold the key
        draft.write_bytes(self_signed(names, now - BACKDATED))
        draft.replace(path)
    except OSError as error:
        raise StorageError(f"{path}: can't be written ({error.strerror})") from error
    return load_certificate(path)


def self_signed(names: Sequence[str], start: datetime.datetime) -> bytes:
    """A certificate and its key, as PEM."""
    key = ec.generate_private_key(ec.SECP256R1())
    title = f"Tableside {secrets.token_hex(3)}"
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, title)])
    alternatives = x509.SubjectAlternativeName([_general_name(n) for n in dict.fromkeys(names)])
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + VALID)
        .add_extension(alternatives, critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    return certificate.public_bytes(serialization.Encoding.PEM) + key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )


def _general_name(name: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(name))
    except ValueError:
        return x509.DNSName(name)


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: can't be read ({error.strerror})") from error
