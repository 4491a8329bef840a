"""A table, played through the HTTP API of a real server."""

import json
import time
import uuid

import httpx
from websockets.sync.client import connect

# A client builds a TLS context unless it is given one, which takes longer than most tests.
_TLS = httpx.create_ssl_context()


def client(url, **options):
    return httpx.Client(base_url=url, timeout=30, trust_env=False, **({"verify": _TLS} | options))


def bearer(token):
    return {"authorization": f"Bearer {token}"} if token else {}


class Table:
    """`who` is "gm", a character's face, or any name that was put in `tokens`."""

    def __init__(self, http, created):
        self.http = http
        self.id = created["id"]
        self.path = f"/api/tables/{self.id}"
        seats = {
            "gm" if seat["role"] == "gm" else seat["character"] or seat["name"]: seat
            for seat in created["seats"]
        }
        self.tokens = {who: seat["token"] for who, seat in seats.items()}
        self.seats = {who: seat["seat"] for who, seat in seats.items()}
        self.playing = list(seats)

    @classmethod
    def demo(cls, http, name="Test", **options):
        made = http.post("/api/tables", json={"name": name, "demo": True}, **options)
        assert made.status_code == 201, made.text
        return cls(http, made.json())

    def through(self, http):
        """The same table, by way of another server."""
        other = object.__new__(Table)
        vars(other).update(vars(self), http=http)
        return other

    def request(self, who, method, path="", **options):
        headers = bearer(self.tokens.get(who)) | options.pop("headers", {})
        return self.http.request(method, self.path + path, headers=headers, **options)

    def get(self, who, path, **params):
        answer = self.request(who, "GET", path, params=params)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def view(self, who="gm", **params):
        return self.get(who, "/view", **params)

    def send(self, who, command, id=None, **more):
        body = {"id": id or uuid.uuid4().hex, "command": command, **more}
        return self.request(who, "POST", "/commands", json=body)

    def do(self, who, type, **fields):
        answer = self.send(who, {"type": type, **fields})
        assert answer.status_code == 200, answer.text
        return answer.json()

    def post(self, who, path, **body):
        answer = self.request(who, "POST", path, json=body)
        assert answer.is_success, answer.text
        return answer.json()

    def say(self, who, text, **more):
        return self.post(who, "/journal", id=uuid.uuid4().hex, text=text, **more)["entry"]

    def journal(self, who, **params):
        return [each["text"] for each in self.get(who, "/journal", **params)["entries"]]

    def dossier(self, name, kind="scene", *, show=False, **more):
        made = self.post("gm", "/dossiers", kind=kind, name=name, **more)["dossier"]
        if show:
            self.post("gm", f"/dossiers/{made}/show")
        return made

    def upload(self, who, data):
        answer = self.request(who, "POST", "/pictures", content=data)
        assert answer.is_success, answer.text
        return answer.json()["picture"]

    def write(self, who, type, **fields):
        """Any writing command, as a page sends it. Gives the id of what it was about."""
        headers = {"x-thdaw": "1", "cookie": f"thdaw_seat_{self.id}={self.tokens[who]}"}
        answer = self.http.post(f"/t/{self.id}/do", data={"type": type, **fields}, headers=headers)
        assert answer.status_code == 200, answer.text
        return answer.json()["item"]

    def call(self, character="JC", suit="clubs", difficulty=3):
        return self.do(
            "gm", "call_challenge", character=character, suit=suit, difficulty=difficulty
        )

    def option(self, who, type):
        offered = (each["command"] for each in self.view(who)["options"])
        return next(command for command in offered if command["type"] == type)

    def stack(self, *cards):
        """Puts these cards on top of the deck, the first uppermost."""
        for card in reversed(cards):
            self.do("gm", "move_card", card=card, to="deck", on_top=True)

    def link(self, kind):
        self.tokens[kind] = self.get("gm", f"/links/{kind}")["token"]
        return self.tokens[kind]

    def next_move(self):
        """A seat and a command that move play on, for ever."""
        view = self.view()
        if view["waiting"]:
            who = view["waiting"][0]
            return who, self.view(who)["options"][0]["command"]
        if view["mission"] is None:
            return "gm", {"type": "start_mission"}
        if len(view["lost"]) > 15:
            return "gm", {"type": "end_mission", "won": True, "advance": False}
        return "gm", {"type": "call_challenge", "character": "JC", "suit": "clubs", "difficulty": 3}

    def play(self, moves):
        for _ in range(moves):
            answer = self.send(*self.next_move())
            assert answer.status_code == 200, answer.text

    def socket(self, who, query="", **options):
        url = str(self.http.base_url).rstrip("/").replace("http", "ws", 1)
        headers = bearer(self.tokens.get(who)) | options.pop("headers", {})
        return connect(
            f"{url}{self.path}/live{query}", additional_headers=headers, proxy=None, **options
        )


def receive(socket, type="view", where=lambda message: True):
    """The next message of this type that meets the condition."""
    # One deadline for them all, or heartbeats would keep a failing test waiting for ever.
    deadline = time.monotonic() + 60
    while True:
        message = json.loads(socket.recv(max(deadline - time.monotonic(), 0)))
        if message["type"] == type and where(message):
            return message


def view_where(socket, condition):
    return receive(socket, where=lambda message: condition(message["view"]))["view"]


def refusal(answer):
    assert answer.json().keys() == {"code", "message"}, (answer.request.content, answer.text)
    return answer.status_code, answer.json()["code"]
