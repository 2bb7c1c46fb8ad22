"""Bad Wi-Fi on loopback: a TCP relay to a test's own service, which can be cut in several ways."""

import socket
import subprocess
import threading
from contextlib import suppress


class Relay:
    """Clients use `address`. While it is `down`, each new connection is closed at once."""

    def __init__(self, target):
        host, _, port = target.rpartition(":")
        self._target = (host, int(port))
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self.down = False
        self.answers_lost = 0
        self._sockets = []
        self._doomed = None
        self._stay_down = False
        self._silent = set()
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        sockets, self._sockets = self._sockets, []
        for each in sockets:
            _hang_up(each)

    def go_down(self):
        self.down = True
        self.cut()

    def go_silent(self):
        """The open connections stay open and carry nothing, as when a laptop leaves the hall."""
        self._silent.update(self._sockets)

    def lose_answer(self, words, *, stay_down=False):
        """Cut instead of passing on the next answer that holds these words."""
        self._doomed, self._stay_down = words.encode(), stay_down

    def close(self):
        _hang_up(self._listener)
        self.go_down()

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                try:
                    far = socket.create_connection(self._target)
                except OSError:
                    _hang_up(near)
                    continue
                self._sockets += [near, far]
                if self.down:
                    self.cut()
                    continue
                for ends in ((near, far, False), (far, near, True)):
                    ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink, is_answer):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                if is_answer and self._doomed and self._doomed in data:
                    self._doomed, self.down = None, self._stay_down
                    self.answers_lost += 1
                    break
                if source not in self._silent:
                    sink.sendall(data)
        _hang_up(source)
        _hang_up(sink)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()


def certificate(folder, name="service"):
    """A new self-signed certificate for 127.0.0.1, and its key."""
    cert, key = folder / f"{name}.pem", folder / f"{name}.key"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
    about = ["-subj", f"/CN={name}", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(
        [*command.split(), *about, "-keyout", key, "-out", cert], check=True, capture_output=True
    )
    return cert, key
