"""Starts `plyscale serve`, and speaks to it as the page does."""

import http.client
import json
import subprocess
from urllib.parse import urlencode, urlsplit

from support import PLYSCALE, ROOT, wait_until

SHEETS = ROOT / "jobs/gdl"


class Server:
    def __init__(self, *arguments, program=PLYSCALE):
        command = [str(word) for word in (program, "serve", *arguments)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.url = self.process.stdout.readline().strip()
        assert self.url, "it did not start"
        parts = urlsplit(self.url)
        self.host, self.port, self.root = parts.hostname, parts.port, parts.path

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            assert self.process.wait(timeout=120) == 0
        finally:
            self.process.kill()
            self.process.stdout.close()

    def send(self, method, target, body=None, headers=None):
        """The response, with its `text`. `target` is the whole path."""
        connection = http.client.HTTPConnection(self.host, self.port, timeout=120)
        connection.request(method, target, body, headers or {})
        response = connection.getresponse()
        response.text = response.read().decode()
        connection.close()
        return response

    def get(self, path, status=200, **query):
        return self._answer(self.send("GET", f"{self.root}{path}?{urlencode(query)}"), status)

    def post(self, path, status=200, **fields):
        headers = {"Content-Type": "application/json"}
        return self._answer(
            self.send("POST", self.root + path, json.dumps(fields), headers), status
        )

    @staticmethod
    def _answer(response, status):
        assert response.status == status, response.text
        is_json = response.headers["Content-Type"] == "application/json"
        return json.loads(response.text) if is_json else response.text

    def start(self, game, *agents, **fields):
        """The address of a new series."""
        return f"series/{self.post('series', game=game, agents=agents, **fields)['number']}"

    def settled(self, address):
        """The series or match, once no agent is thinking."""
        wait_until(lambda: self.get(address)["state"] != "thinking")
        return self.get(address)

    def move(self, address, move):
        match = self.settled(address)
        self.post(f"{address}/move", ply=len(match["plies"]), seat=match["turn"], move=move)
        return self.settled(address)

    def sheet(self, stem):
        return next(g["name"] for g in self.get("menu")["games"] if g["title"] == f"{stem} (gdl)")


def moves_of(match):
    return " ".join(ply["notation"] for ply in match["plies"])
