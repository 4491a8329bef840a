"""The group's own rules, written and met on a phone."""

RULING = "Roll the die: on 4 or more you live, with a <scar>."


def test_a_ruling_is_written_once_and_met_at_its_moment(person, table):
    gm, bruno = person().resume(table, "gm", "manage"), person().resume(table, "JC")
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


def test_an_ability_is_written_changed_used_and_removed(person, table):
    gm, bruno = person().resume(table, "gm", "manage"), person().resume(table, "JC")
    gm.tap("own.ability.new").fill("term.field.name", "<Grit>").fill("own.ability.text", "Bite.")
    gm.choose("own.ability.effect", "effect=extra_miss").tap("page.add", "#own-abilities")
    gm.tap("<Grit>").choose("own.ability.effect", "effect=lower_difficulty&amount=2")
    table.do("gm", "set_ability", character="JC", ability="own-1")
    table.call("JC", "spades", 5)
    before = table.view()["challenge"]["difficulty"]["value"]
    bruno.ability("own-1").sees("Bite.", "dialog[open]").sees("rulebook.mark.group", "dialog[open]")
    bruno.tap("<Grit>: difficulty −2")
    assert table.view()["challenge"]["difficulty"]["value"] == before - 2
    gm.sees("Known by Bruno").tap("page.remove", "#own-abilities")
    assert table.view()["sheets"]["JC"]["character"]["picks"] == 1
