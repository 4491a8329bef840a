"""Searching the story, through the pages' own route."""


def found(table, sought):
    headers = {"x-thdaw": "1", "cookie": f"thdaw_seat_{table.id}={table.tokens['JC']}"}
    return table.http.get(f"/t/{table.id}/panel/found?q={sought}", headers=headers).text


def test_a_fall_is_found_only_while_it_stands(demo):
    demo.do("gm", "call_challenge", character="JC", suit="clubs", difficulty=4, target=0)
    demo.do("gm", "set_outcome", outcome="success")
    assert "falls:" in found(demo, "captured")
    demo.do("gm", "set_outcome", outcome="failure")
    assert "falls:" not in found(demo, "captured")
    demo.do("gm", "undo", reshuffle=False)
    assert "falls:" in found(demo, "captured")
