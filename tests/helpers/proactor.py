"""asyncio's own Windows loop, on a stand-in for the completion port that runs anywhere."""

import select
import socket
from asyncio.proactor_events import BaseProactorEventLoop
from contextlib import suppress


class Connection(socket.socket):
    def shutdown(self, how):
        with suppress(OSError):  # Linux refuses once the other end has gone
            super().shutdown(how)


class Port:
    def __init__(self):
        self.waiting, self.accepts_to_fail = [], 0

    def set_loop(self, loop):
        self.loop = loop

    def _when_ready(self, sock, is_write, finish):
        future = self.loop.create_future()
        self.waiting.append((sock, is_write, finish, future))
        return future

    def accept(self, listener):
        def finish():
            connection, address = listener.accept()
            if self.accepts_to_fail:
                self.accepts_to_fail -= 1
                connection.close()
                raise OSError(22, "The specified network name is no longer available")
            return Connection(fileno=connection.detach()), address

        return self._when_ready(listener, False, finish)

    def recv(self, sock, size):
        return self._when_ready(sock, False, lambda: sock.recv(size))

    def recv_into(self, sock, buffer):
        return self._when_ready(sock, False, lambda: sock.recv_into(buffer))

    def send(self, sock, data):
        return self._when_ready(sock, True, lambda: sock.sendall(data))

    def select(self, timeout):
        self.waiting = [w for w in self.waiting if not w[3].done() and w[0].fileno() != -1]
        asked = ([w[0] for w in self.waiting if w[1] == is_write] for is_write in (False, True))
        ready = select.select(*asked, [], 0.01 if timeout is None else min(timeout, 0.01))
        for sock, is_write, finish, future in self.waiting:
            if sock in ready[is_write]:
                try:
                    future.set_result(finish())
                except OSError as error:
                    future.set_exception(error)
        return []

    def _stop_serving(self, sock):
        pass

    def close(self):
        pass


class WindowsLoop(BaseProactorEventLoop):
    def __init__(self):
        self.port = Port()
        super().__init__(self.port)
