"""A web site on loopback, in place of those that publish cards and decks."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def publishing(pages, tls=None):
    """By path: a body, a status, or a path to redirect to. Gives the address, and who asked."""
    agents = []

    class Site(BaseHTTPRequestHandler):
        def do_GET(self):
            agents.append(self.headers["User-Agent"])
            page = pages.get(self.path, 404)
            self.send_response({bytes: 200, str: 302}.get(type(page), page))
            if isinstance(page, str):
                self.send_header("Location", page)
            self.end_headers()
            self.wfile.write(page if isinstance(page, bytes) else b"")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"http{'s' * bool(tls)}://127.0.0.1:{server.server_port}", agents
        finally:
            server.shutdown()
