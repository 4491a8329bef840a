"""Two server processes on one PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.api import Table, client, view_where
from tests.support.server import Server


def test_two_processes_serve_one_table_and_one_is_killed(postgres, tmp_path):
    url = postgres.new_database()
    with (
        Server(tmp_path / "a", "--database", url) as first,
        Server(tmp_path / "b", "--database", url) as second,
        client(first.url) as http_a,
        client(second.url) as http_b,
        ThreadPoolExecutor(4) as pool,
    ):
        a = Table.demo(http_a)
        b = a.through(http_b)
        with a.socket("JC") as jack, b.socket("QH") as queen:
            both = sorted([a.seats["JC"], a.seats["QH"]])
            for socket in (jack, queen):
                view_where(socket, lambda view: view["online"] == both)

            # Each move is sent through both at once, under different ids: one of them makes it.
            for _ in range(15):
                version, move = a.view()["version"], a.next_move()
                answers = pool.map(lambda table, move=move: table.send(*move), (a, b))
                assert sorted(answer.status_code for answer in answers) in ([200, 409], [200, 403])
                assert a.view()["version"] == b.view()["version"] == version + 1

            notes = [{"type": "add_note", "text": f"{number}"} for number in range(20)]
            sent = [pool.submit(t.send, "KS", note, note["text"]) for note in notes for t in (a, b)]
            assert sum(not each.result().json()["repeated"] for each in sent) == len(notes)
            version = a.view()["version"]
            for socket in (jack, queen):
                view_where(socket, lambda view: view["version"] == version)

            a.link("invitation")
            assert b.get("gm", "/links/invitation")["token"] == a.tokens["invitation"]
            assert b.request("invitation", "POST", "/seats", json={}).status_code == 201

            before = a.view("JC")
            first.kill()
            with b.socket("JC") as moved:
                assert view_where(moved, lambda view: True) == before
                b.play(10)
                for socket in (moved, queen):
                    view_where(socket, lambda view: view["version"] == before["version"] + 10)
        assert "Traceback" not in first.output + second.output
