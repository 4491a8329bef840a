"""The group's own rules, written and met on a phone."""

RULING = "Roll the die: on 4 or more you live, with a <scar>."


def test_a_ruling_is_written_once_and_met_at_its_moment(person, table):
    gm, bruno = person().sit(table, "gm").visit("manage").connected(), person().sit(table, "JC")
    gm.page.locator("#ruling-facing_fate summary").click()
    gm.page.locator("textarea[name=facing_fate]").fill(RULING)
    gm.page.locator("#ruling-facing_fate .mark").wait_for()
    table.do("gm", "face_fate", character="JC")
    bruno.sees(RULING).page.locator(".ruling a").click()
    bruno.sees(RULING, "dialog[open]").sees("rulebook.mark.group", "dialog[open]")
    bruno.control("page.rules.all").click()
    bruno.page.wait_for_url("**/t/*/rules#facing-fate")
    assert bruno.sees(RULING).text("rulebook.facing-fate.how") not in bruno.page.content()
    assert RULING not in bruno.open("/rules").page.inner_text("main")
