"""An earlier page of the story, through the pages' own route."""

import re

from thdaw.rules.engine.events import STORY_TAIL


def struck(table, before):
    headers = {"cookie": f"thdaw_seat_{table.id}={table.tokens['JC']}"}
    page = table.http.get(f"/t/{table.id}/history?before={before}", headers=headers).text
    return " ".join(re.findall(r"<del>(.*?)</del>", page, re.DOTALL))


def test_a_line_is_struck_however_long_afterwards_it_was_corrected(demo):
    demo.do("gm", "call_challenge", character="JC", suit="clubs", difficulty=4, target=0)
    demo.do("gm", "set_outcome", outcome="success")
    before = demo.view()["version"] + 1
    for number in range(STORY_TAIL + 5):
        demo.do("gm", "add_note", text=f"Note {number}")
    assert "falls:" not in struck(demo, before)
    demo.do("gm", "edit_target", target=0, fate="none")
    assert "falls:" in struck(demo, before)
    demo.do("gm", "undo", reshuffle=False)
    assert "falls:" not in struck(demo, before)
    demo.do("gm", "undo", reshuffle=False)
    for number in range(STORY_TAIL + 5):
        demo.do("gm", "add_note", text=f"Note {number}")
    assert "falls:" in struck(demo, before)


def test_the_dice_of_a_fold_are_struck_by_a_ruling_on_the_next_page(demo):
    demo.stack("9S")
    demo.do("gm", "call_challenge", character="JC", suit="clubs", difficulty=4)
    demo.do("JC", "draw")
    demo.do("JC", "fold")
    while waiting := demo.view()["waiting"]:
        demo.do(waiting[0], "answer", choice="pass")
    before = demo.view()["version"] + 1
    demo.do("gm", "set_outcome", outcome="success")
    assert "The die shows" in struck(demo, before)
