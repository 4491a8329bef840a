"""A GM with no players, in Italian, on the smallest phone: all that is asked for can be read."""

from playwright.sync_api import expect

from thdaw import prep

SMALL = {"width": 320, "height": 568}
FITS = "it => it.scrollHeight <= it.clientHeight + 1 && it.scrollWidth <= it.clientWidth + 1"
LINES = """it => {
    const range = document.createRange();
    range.selectNode(it.firstChild);
    return range.getClientRects().length;
}"""


def test_the_lesson_goes_on_with_its_campaigns_own_missions(person):
    gm = person("it", size=SMALL).open()
    gm.tap(gm.page.locator("form:has([name=demo]) button").first).connected()
    table = gm.api()
    table.dossier("Mamma Lu", "person", show=True)
    expect(gm.sees("Mamma Lu", "#stage").page.locator(".call .scene")).to_be_visible()
    expect(gm.page.locator(".call .deal, .aim .clock")).to_have_count(0)
    table.do("gm", "end_mission", won=False)
    gm.tap("page.mission.start")
    gm.page.locator("[name=with-aim]").select_option(
        label=gm.page.locator("dialog option", has_text="Capitan Rusk").inner_text()
    )
    gm.tap("page.mission.go").sees("La serata libera del capitano")
    gm.sees("writing.onward.first", "#cues")


def test_a_mission_with_no_scenes_is_dealt_some_from_the_call(person, table):
    table.do("gm", "end_mission", won=False)
    table.do("gm", "start_mission", target=0)
    gm = person("it", size=SMALL).resume(table, "gm")
    assert gm.out_of_sight({".call .deal": 1, ".call .which label": 3}) == []
    gm.tap("dealing.scenes").sees("writing.onward.first", "#cues")
    expect(gm.page.locator(".call .deal")).to_have_count(0)
    gm.tap("page.tool.mission")


def test_the_oracle_comes_first_fits_and_keeps_its_prompt_to_itself(person, table):
    table.do("gm", "edit_campaign", solo=True)
    table.write("gm", "deal_mission", language="it", weak_point="AD")
    table.dossier("Il molo", show=True, text="Nebbia.")
    table.do("gm", "ask_oracle", question="Dice proprio la verità?", likelihood="even")
    gm = person("it", size=SMALL).resume(table, "gm")
    gm.tap("page.tool.tempt").sees("oracle.title", "#panel-title")
    assert [it.evaluate(LINES) for it in gm.page.locator(".likelihoods button").all()] == [1] * 3
    field = gm.page.locator("dialog textarea")
    gm.page.locator("[data-suggest=next]").click()
    expect(field).not_to_have_value("")
    prompts = sorted({each.text for each in prep.suggestions("it", "", "next")}, key=len)
    assert field.input_value() in prompts
    for text in prompts:
        field.fill(text)
        assert field.evaluate(FITS), text
    gm.tap("writing.cue.read_out").sees(text, "#felt")
    expect(gm.page.locator("#talk textarea")).to_have_value("")
    assert gm.page.locator("#felt .texts").evaluate(FITS)
    expect(gm.page.locator("#felt .verdict")).to_have_count(0)


def test_the_note_opens_at_its_first_words_before_anyone_is_enlisted(person):
    gm = person("it", size=SMALL).open("/new")
    gm.tap(gm.page.locator("[name=ready][value=winter]")).connected()
    gm.tap("writing.dossier.show", "#cues")
    words, note = gm.page.locator(".brief .aloud"), gm.page.locator("#cues")
    expect(words).to_be_visible()
    assert words.bounding_box()["y"] >= note.bounding_box()["y"]


def test_a_long_handout_says_that_there_is_more_until_its_end(person, table):
    gm = person("it", size=SMALL).resume(table, "gm")
    more = gm.page.locator("#stage[data-more]")
    table.dossier("La filastrocca", "handout", show=True, text="Un verso.\n\n" * 12)
    expect(more).to_have_count(1)
    gm.page.locator("#stage .words").evaluate("it => it.scrollTo(0, it.scrollHeight)")
    expect(more).to_have_count(0)
    table.dossier("Il biglietto", "handout", show=True, text="Un verso.")
    gm.sees("Il biglietto", "#stage")
    expect(more).to_have_count(0)


def test_a_stake_is_read_whole_before_and_after_the_first_card(person, table):
    stake = "Se va male, la porta cede con un fracasso che richiama tutti i facchini del piano."
    table.stack("2H")
    table.do("gm", "call_challenge", character="JC", suit="clubs", difficulty=3, stake=stake)
    gm = person("it", size=SMALL).resume(table, "gm")
    assert gm.page.locator(".stake").evaluate(FITS)
    assert gm.draw().page.locator(".stake").evaluate(FITS)
    assert gm.out_of_sight({".gauges": 1, "#meter": 1, ".spread .card": 1}) == []


def test_a_missions_two_endings_stay_in_sight_under_a_long_rule(person, table):
    table.dossier("Il tetto", show=True, secret="La missione è vinta, purché si fugga. " * 12)
    gm = person("it", size=SMALL).resume(table, "gm").tap("page.tool.mission")
    gm.sees("purché", "dialog")
    assert gm.out_of_sight({"dialog [name=won]": 2}) == []


def test_a_forecast_and_its_assumptions_outlive_a_reload(person, table):
    gm = person("it", size=SMALL).hold(table, "gm").open(f"/t/{table.id}/forecast")
    gm.page.locator("details").evaluate_all("all => all.forEach(it => it.open = true)")
    changed = {"challenges": "3", "harm": "7", "runs": "5"}
    for name, value in changed.items():
        gm.page.locator(f"[name={name}]").fill(value)
    gm.page.locator("[name=policy][value=cautious]").check()
    gm.control("page.forecast.run").click()
    gm.sees("nel 100% dei casi", "#forecast-result").sees("così: si Ritirano", "#forecast-result")
    gm.page.reload()
    gm.ready().sees("7 volte su 100", "#forecast-result")
    expect(gm.page.locator("#forecast-earlier")).to_be_visible()
    assert {name: gm.page.locator(f"[name={name}]").input_value() for name in changed} == changed
    expect(gm.page.locator("[name=policy][value=cautious]")).to_be_checked()
