"""Cookies, for a server that one browser may reach by HTTP and by HTTPS.

One that is set over HTTPS is never sent in the clear. It has a name of its own, since browsers let
no plain page replace a secure cookie.
"""

from flask import Response, request

SECURE = "__Secure-"


def keep(
    response: Response, name: str, value: str, seconds: int | None = None, ends_plain: bool = True
) -> None:
    """A phone that is handed on must not stay its last holder's at the plain address."""
    secure = request.is_secure
    own_name = SECURE + name if secure else name
    response.set_cookie(own_name, value, seconds, secure=secure, httponly=True, samesite="Lax")
    if secure and ends_plain and name in request.cookies:
        response.delete_cookie(name, secure=True, httponly=True, samesite="Lax")


def values(name: str) -> list[str]:
    """The newer comes first. Either may have been revoked."""
    return [value for each in (name, SECURE + name) if (value := request.cookies.get(each))]
