"""Both ends of the General Game Playing protocol, on loopback."""

import http.server
import re
import socket
import subprocess
import threading

import support
from support import PLYSCALE, ROOT

SHEETS = ROOT / "jobs/gdl"


def game(name):
    return f"gdl(file='{SHEETS / name}.kif')"


def rules(name):
    return " ".join(re.sub(";.*", "", (SHEETS / f"{name}.kif").read_text()).split())


def remote(url, startclock=60, playclock=60):
    return f"ggp(url='{url}',startclock={startclock},playclock={playclock})"


def request(message, content_type="text/acl"):
    """The bytes that ggp-base's manager sends."""
    body = message if isinstance(message, bytes) else message.encode()
    head = (
        "POST / HTTP/1.0\r\nAccept: text/delim\r\nHost: localhost\r\nSender: GAMESERVER\r\n"
        f"Receiver: \r\nContent-Type: {content_type}\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    return head.encode() + body


class Player:
    """A running `ggp-player`."""

    def __init__(self, agent):
        self.log = f"player-{len(support.started)}.log"
        with open(self.log, "w") as log:
            command = [PLYSCALE, "ggp-player", agent, "--port", "0"]
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True)
        support.started.append(self)
        self.url = self.process.stdout.readline().strip()
        self.port = int(self.url.rpartition(":")[2])

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=120)

    def exchange(self, data):
        """The status and the body of the answer."""
        with self.connect() as connection:
            connection.sendall(data)
            head, _, body = connection.makefile("rb").read().partition(b"\r\n\r\n")
        return int(head.split()[1]), body.decode()

    def ask(self, message):
        status, body = self.exchange(request(message))
        assert status == 200, body
        return body

    def is_available(self):
        return self.ask("( INFO )") == "((name plyscale) (status available))"

    def stderr(self):
        with open(self.log) as log:
            return log.read()

    def kill_all(self):
        self.process.kill()
        self.process.communicate()


class Scripted(http.server.ThreadingHTTPServer):
    """A player that records what it hears, and answers PLAY by `play(handler, message)`.

    That gives the text of the answer, or None once it has misbehaved by itself.
    """

    def __init__(self, play, info="( ( name Script ) ( status available ) )", start="READY"):
        super().__init__(("127.0.0.1", 0), ScriptedHandler)
        self.play = play
        self.answers = {"INFO": info, "START": start, "STOP": "done", "ABORT": "aborted"}
        self.heard = []
        self.over = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        support.started.append(self)

    def commands(self):
        return [message.strip("()").split()[0] for message in self.heard]

    def vanish(self):
        """Takes no more connections, but keeps the port from anyone else."""
        self.shutdown()
        self.socket.shutdown(socket.SHUT_RDWR)

    def handle_error(self, request, client_address):
        """The manager hangs up on a bad answer."""

    def kill_all(self):
        self.over.set()
        self.shutdown()
        self.server_close()


class ScriptedHandler(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        message = self.rfile.read(int(self.headers["Content-Length"])).decode("ascii")
        assert self.headers["Content-Type"] == "text/acl"
        self.server.heard.append(message)
        command = message.strip("()").split()[0]
        answer = self.server.answers.get(command) or self.server.play(self, message)
        if answer is not None:
            head = f"HTTP/1.0 200 OK\r\nContent-type: text/acl\r\nContent-length: {len(answer)}\r\n"
            self.wfile.write(f"{head}\r\n{answer}".encode())
