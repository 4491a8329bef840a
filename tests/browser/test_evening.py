"""From the end of one evening to the first card of the next."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from thdaw.story.writing import LATEST_ENTRIES


def won(table):
    table.call()
    table.do("gm", "set_outcome", outcome="success")


def television(person, table):
    return person(size={"width": 1280, "height": 720}).open(
        f"/t/{table.id}/enter#{table.link('screen')}"
    )


def faults(someone):
    someone.page.evaluate(Axe().axe_script)
    return someone.page.evaluate("async () => (await axe.run()).violations.map(each => each.id)")


def test_an_evening_ends_in_a_recap_and_the_next_opens_with_it(person, table):
    won(table)
    gm, ada, tv = person().sit(table, "gm"), person().sit(table, "QH"), television(person, table)
    gm.tap(gm.page.locator("[href='panel/menu']")).tap("evening.end")
    gm.fill("evening.summary", "We got **in**.").fill("evening.cliffhanger", "Who rang?")
    gm.tap("evening.end_session", number=1).sees("evening.ended", "dialog", number=1)
    gm.page.evaluate("""addEventListener("copy", () => {
        const {value, selectionStart, selectionEnd} = document.activeElement;
        window.copied = value.slice(selectionStart, selectionEnd);
    })""")
    copied = gm.tap("page.link.copy").page.evaluate("window.copied")
    assert "We got in.\n\n• Challenges won: 1 of 1." in copied and copied.endswith("Who rang?")
    gm.fill("evening.summary", "We got out.").tap("evening.mend")
    expect(gm.page.locator("dialog textarea[readonly]")).to_contain_text("We got out.")
    assert faults(gm) == []
    for screen in (ada, tv):
        screen.sees("evening.ended", "#stage", number=1).sees("Who rang?", "#stage")
    tv.sees("We got out.", "#stage").sees("Challenges won: 1 of 1.", "#stage")
    ada.tap("evening.recap").sees("We got out.", "dialog").close_panel()

    gm.close_panel().tap("evening.start", number=2)
    for screen in (gm, ada, tv):
        for text in ("We got out.", "Challenges won: 1 of 1.", "Who rang?"):
            screen.sees(text, "#stage")
        assert faults(screen) == []
    table.say("QH", "Good evening.")
    ada.sees("Good evening.", "#log").sees("Challenges won: 1 of 1.", "#stage")
    table.call()
    for screen in (gm, ada, tv):
        expect(screen.page.locator(".opening")).to_have_count(0)


def test_the_next_mission_starts_the_next_session_and_a_scene_takes_the_table(person, table):
    quay = table.dossier("The quay", show=True)
    table.do("gm", "end_mission", won=False)
    gm = person().sit(table, "gm").tap("evening.end", "#dock").tap("evening.end_session", number=1)
    gm.sees("evening.ended", "dialog", number=1).close_panel()
    gm.tap("page.mission.start", "#prompt").tap("page.mission.go")
    gm.sees("the mission is lost.", "#stage")
    assert table.view()["session"] == 2
    table.write("gm", "show_dossier", dossier=quay)
    gm.sees("The quay", "#stage")
    table.write("gm", "clear_stage")
    expect(gm.page.locator("#stage .on-show")).to_have_count(0)


def test_last_time_quotes_a_triumph_until_its_sentence_is_struck(person, table):
    table.call("JC")
    table.do("gm", "set_outcome", outcome="triumph")
    sentence = table.write("JC", "say", text="The dog is mine.", moment="1")
    for _ in range(LATEST_ENTRIES):
        table.say("QH", "Chatter.")
    table.write("gm", "end_evening", cliffhanger="Who rang?")
    table.do("gm", "start_session")
    tv = television(person, table).sees("The dog is mine.", "#stage")
    bar, text = (tv.page.locator(it).bounding_box() for it in (".cliffhanger", ".cliffhanger p"))
    assert text["x"] - bar["x"] < 40
    table.write("JC", "strike_entry", entry=sentence)
    tv.sees("changes one small thing", "#stage")


def test_words_that_are_struck_or_mended_leave_the_screen_readers_log(person, table):
    page = person().sit(table, "QH").page
    news = page.locator("#news")
    for act, more in (("strike_entry", {}), ("mend_entry", {"text": "Better."})):
        entry = table.say("JC", "Regretted.")
        expect(news).to_contain_text("Regretted.")
        table.write("JC", act, entry=entry, **more)
        expect(page.locator("body")).not_to_contain_text("Regretted.")
    table.do("JC", "add_note", text="Regretted.")
    expect(news).to_contain_text("Regretted.")
    table.write("JC", "strike_entry", entry=f"note-{table.view()['version']}")
    expect(page.locator("body")).not_to_contain_text("Regretted.")


def test_the_prepared_ending_is_taken_in_a_tap_and_outlasts_the_evening(person, table):
    table.do("gm", "end_mission", won=False)
    table.do("gm", "edit_campaign", ending="Snow.\nGM: Ask them.")
    for target in range(3):
        table.do("gm", "edit_target", target=target, fate="captured")
    gm, ada = person().sit(table, "gm"), person().sit(table, "QH")
    gm.visit("campaign").tap("page.mission.epilogue").tap("evening.take_ending")
    expect(gm.page.locator("dialog [name=epilogue]")).to_have_value("Snow.")
    gm.tap("page.mission.close_story").visit()
    gm.tap(gm.page.locator("[href='panel/menu']")).tap("evening.end")
    gm.sees("evening.last_hint", "dialog")
    expect(gm.page.locator("dialog [name=cliffhanger]")).to_have_count(0)
    gm.tap("evening.end_session", number=1).sees("evening.ended", "dialog", number=1)
    ada.sees("Snow.", "#stage")
    assert faults(ada) == []


def test_a_long_epilogue_fits_the_television(person, table):
    table.do("gm", "end_mission", won=False)
    screen = television(person, table)
    paragraph = "The snow falls on every roof of the waterfront, and nobody comes. " * 4
    table.do("gm", "end_campaign", epilogue="\n\n".join([paragraph] * 5))
    expect(screen.page.locator(".the-end")).to_be_in_viewport(ratio=0.9)
    expect(screen.page.locator(".finale .fan")).to_be_in_viewport(ratio=0.9)


def test_the_cliffhanger_leads_a_long_recap_and_no_banner_hides_its_title(person, table):
    table.call("JC")
    table.do("gm", "set_outcome", outcome="success")
    table.write("gm", "end_evening", text="We ran a long way. " * 90, cliffhanger="Who rang?")
    ada = person().sit(table, "QH").tap("evening.recap")
    page = ada.page
    expect(page.locator("dialog .cliffhanger")).to_be_in_viewport(ratio=1)
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    banner = page.locator("#offline").bounding_box()
    for each in ("#panel-title", "#panel > .close"):
        assert page.locator(each).bounding_box()["y"] >= banner["y"] + banner["height"]
    page.context.set_offline(False)
    ada.connected().close_panel()
    table.do("gm", "start_session")
    ada.sees("page.story.last_time", "#stage")
    expect(page.locator("#stage .cliffhanger")).to_be_in_viewport(ratio=1)


def test_a_played_hand_is_quoted_until_it_is_struck(person, table):
    hand = table.write("JC", "raise_hand", wish="act", suit="clubs", text="I pick the lock.")
    table.do("gm", "call_challenge", character="JC", suit="clubs", difficulty=3)
    table.do("gm", "set_outcome", outcome="success")
    for _ in range(LATEST_ENTRIES):
        table.say("QH", "Chatter.")
    table.write("gm", "end_evening", cliffhanger="Who rang?")
    table.do("gm", "start_session")
    tv = television(person, table).sees("I pick the lock.", "#stage")
    table.write("JC", "strike_entry", entry=hand)
    tv.sees("Challenges won: 1 of 1.", "#stage")
    expect(tv.page.locator("#stage")).not_to_contain_text("I pick the lock.")


def test_an_unsaved_mend_has_its_button_in_sight_and_stays_with_its_evening(person, table):
    won(table)
    table.write("gm", "end_evening", text="We got in.", cliffhanger="Who rang?")
    gm = person(size={"width": 360, "height": 640}).sit(table, "gm")
    gm.tap(gm.page.locator("[href='panel/menu']")).tap("evening.end")
    expect(gm.page.locator("dialog form[data-then] button").last).to_be_in_viewport(ratio=1)
    gm.fill("evening.cliffhanger", "Who rang twice?").close_panel()
    gm.tap("evening.start", number=2).sees("page.story.last_time", "#stage")
    gm.tap(gm.page.locator("[href='panel/menu']")).tap("evening.end")
    gm.sees("evening.end_session", "dialog", number=2)
    expect(gm.page.locator("dialog [name=cliffhanger]")).to_have_value("")


def test_an_evening_that_ends_before_a_challenges_cards_leaves_them_to_the_next(person, table):
    table.stack("2C", "3C")
    table.call()
    table.do("JC", "draw")
    table.write("gm", "end_evening", cliffhanger="The door creaks.")
    gm, bruno = (person().resume(table, who) for who in ("gm", "JC"))
    gm.tap(gm.page.get_by_role("button", name=gm.text("evening.start", number=2)))
    bruno.sees("page.story.last_time", "#baize").sees("The door creaks.", "#baize")
    assert bruno.out_of_sight({"#card-2C": 1, "#turn .draw": 1, "#said .rest": 1}) == []
    bruno.tap(bruno.page.locator("#said .rest")).sees("The door creaks.", "#panel .recap")
    bruno.close_panel()
    bruno.draw(1).sees("Success", ".verdict")
    assert table.view()["session"] == 2
