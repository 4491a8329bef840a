"""A ready-made campaign on a real server."""

from tests.support.api import Table


def ready_made(http, id, taken=()):
    """With a player for each of these characters, or for all."""
    table = Table(http, http.post("/api/tables", json={"name": "", "ready": id}).json())
    for face in taken or table.view()["sheets"]:
        table.tokens[face] = table.post("gm", "/seats", name=face)["token"]
        table.do(face, "take_character", character=face)
    return table


def scenes(table):
    return [it for it in table.get("gm", "/dossiers")["dossiers"] if it["kind"] == "scene"]


def show(table, scene):
    table.post("gm", f"/dossiers/{scene['dossier']}/show")
