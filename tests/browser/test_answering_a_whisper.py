"""The line that announces a whisper answers it in private, and never guesses who is meant."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE


@pytest.fixture
def whispered_to(person, table):
    def make(who, **options):
        reader = person(**options).resume(table, who)
        table.write("JC", "say", text="I am the traitor.", to=[who])
        reader.sees("I am the traitor.", "#door")
        table.call("KS")
        expect(line_of(reader)).to_have_attribute("placeholder", "Bruno Vale whispers")
        return reader

    return make


def line_of(reader):
    return reader.page.locator("#talk textarea")


def aloud(reader, text):
    return reader.tap(line_of(reader)).tap("writing.voice.aloud").say(text)


def is_asked(reader, text, typed=True):
    """Enter sends nothing, and leaves the writer in the line."""
    reader.page.keyboard.type(f"{text * typed}\n")
    expect(reader.page.locator("#talk .for-whom")).to_be_visible()
    expect(line_of(reader)).to_have_value(text)
    expect(line_of(reader)).to_be_focused()
    return reader


@pytest.mark.parametrize("who", ["gm", "QH"])
def test_an_answer_and_what_follows_are_private_until_the_writer_speaks_aloud(
    whispered_to, table, who
):
    reader = whispered_to(who)
    reader.tap(line_of(reader)).page.keyboard.insert_text("Keep it secret.")
    expect(reader.page.locator("#talk .primary")).to_have_text("Whisper", use_inner_text=True)
    reader.page.reload()
    with reader.connected().command():
        line_of(reader).press("Enter")
    aloud(reader.say("From Silas too."), "The door opens.")
    assert table.journal("KS") == ["The door opens."]
    assert {"Keep it secret.", "From Silas too."} < set(table.journal("JC"))


@pytest.mark.parametrize("voice", ["Narration, to everyone", "Whisper: Vivian Marsh"])
def test_a_line_that_kept_the_focus_asks_who_is_meant_after_a_whisper(person, table, voice):
    gm = person(size=DESKTOP).resume(table, "gm")
    gm.tap(line_of(gm)).page.locator("[name=with-voice]").select_option(label=voice)
    with gm.command():
        line_of(gm).press_sequentially("First.\n")
    is_asked(hears(gm, table, "JC", "Psst."), "Hush.").page.reload()
    is_asked(gm.connected().tap(line_of(gm)), "Hush.", typed=False)
    gm.tap("writing.whisper.reply").say("")
    assert ["Hush." in table.journal(who) for who in ("JC", "QH", "KS")] == [True, False, False]


@pytest.mark.parametrize("page", ["", "story"])
def test_a_whisper_before_the_first_letter_does_not_catch_the_line(person, table, page):
    vivian = person(size={"width": 320, "height": 568}).resume(table, "QH", page)
    is_asked(hears(vivian.tap(line_of(vivian)), table, "JC", "Psst.", "QH"), "I leap.")
    assert vivian.out_of_sight({"[data-aloud]": 1, "[data-reply]": 1}) == []
    aloud(vivian, "")
    assert table.journal("KS") == ["I leap."]
    expect(vivian.page.locator(".whispered.new")).to_contain_text("Psst.")


@pytest.mark.parametrize("begun", ["", "Yes"])
def test_an_open_answer_stays_private_when_its_whisper_is_closed(whispered_to, table, begun):
    gm = whispered_to("gm")
    gm.tap(line_of(gm)).page.keyboard.type(begun)
    line_of(gm.tap(gm.page.get_by_label("Close the whisper"))).fill("")
    gm.say("Hush.")
    assert (table.journal("KS"), "Hush." in table.journal("JC")) == ([], True)


def test_a_line_that_is_folded_unused_has_its_old_voice(whispered_to, table):
    gm = whispered_to("gm")
    gm.tap(line_of(gm)).sees("Whisper", "#talk .primary")
    gm.tap(gm.page.get_by_label("Close the whisper")).page.mouse.click(180, 500)
    gm.say("Thunder.")
    assert table.journal("KS") == ["Thunder."]


def test_whoever_chooses_to_speak_aloud_is_not_made_to_whisper_next(whispered_to, table):
    whispered_to("gm").say("Thunder.", "Narration, to everyone").say("Rain.")
    assert sorted(table.journal("KS")) == ["Rain.", "Thunder."]


def test_speaking_aloud_holds_though_the_line_is_folded_before_anything_is_said(
    whispered_to, table
):
    vivian = whispered_to("QH")
    vivian.tap(line_of(vivian)).tap("writing.voice.aloud").page.keyboard.press("Escape")
    expect(line_of(vivian)).to_have_attribute("placeholder", "Say or do…")
    vivian.say("I leap.")
    assert table.journal("KS") == ["I leap."]


def test_words_begun_aloud_stay_aloud_when_a_whisper_comes(person, table):
    gm = person().resume(table, "gm")
    gm.tap(line_of(gm)).page.keyboard.type("Thunder")
    gm.page.keyboard.press("Escape")
    table.write("JC", "say", text="Psst.", to=["gm"])
    gm.sees("Psst.", "#door")
    table.call("KS")
    expect(gm.page.locator(".whispered")).to_be_hidden()
    expect(line_of(gm)).not_to_have_css("border-top-style", "dotted")
    gm.say("")
    assert table.journal("KS") == ["Thunder"]


def hears(reader, table, sender, text, who="gm"):
    table.write(sender, "say", text=text, to=[who])
    expect(reader.page.locator("#door")).to_contain_text(text)
    return reader


def test_the_line_is_blue_and_private_while_the_whisper_still_shows(person, table):
    gm = hears(person().resume(table, "gm"), table, "JC", "Psst.")
    expect(line_of(gm)).to_have_css("border-top-style", "dotted")
    with gm.command():
        line_of(gm).press_sequentially("Hush.\n")
    assert (table.journal("KS"), "Hush." in table.journal("JC")) == ([], True)


def test_each_senders_whisper_waits_its_turn(person, table):
    gm = hears(hears(person().resume(table, "gm"), table, "QH", "One."), table, "JC", "Two.")
    hears(gm.tap("writing.whisper.reply"), table, "QH", "Three.").say("For Bruno.")
    gm.sees("Three.", ".whispered:visible")
    is_asked(gm.tap(line_of(gm)), "For Vivian.").tap("writing.whisper.reply").say("")
    aloud(gm, "For all.")
    assert set(table.journal("JC")) == {"Two.", "For Bruno.", "For all."}
    assert set(table.journal("QH")) == {"One.", "Three.", "For Vivian.", "For all."}


def test_an_open_answer_stays_private_when_another_device_has_answered(whispered_to, table):
    gm = whispered_to("gm")
    gm.tap(line_of(gm)).sees("Whisper", "#talk .primary")
    table.write("gm", "say", text="From my laptop.", to=["JC"])
    expect(gm.page.locator(".whispered")).to_have_count(0)
    gm.say("Hush.")
    assert (table.journal("KS"), "Hush." in table.journal("JC")) == ([], True)


@pytest.mark.parametrize("before", ["waiting", "answered", "speaking as someone"])
def test_narrating_is_two_taps_whatever_voice_the_line_has(whispered_to, person, table, before):
    if before == "speaking as someone":
        gm = person().resume(table, "gm").say("Halt!", "As Captain Rusk")
    else:
        gm = whispered_to("gm")
    if before == "answered":
        gm.say("I know.")
    gm.taps = 0
    gm.tap(gm.page.locator("#talk .narrate")).page.keyboard.insert_text("The door opens.")
    gm.tap("writing.talk.send", "#talk").sees("The door opens.")
    last = table.get("KS", "/journal")["entries"][-1]
    assert (gm.taps, last["text"], last["speaker"]) == (2, "The door opens.", "")
    expect(gm.page.locator("#talk .narrate")).to_be_visible(visible=before == "waiting")


def test_a_draft_keeps_its_recipient(whispered_to, table):
    gm = whispered_to("gm")
    gm.tap(line_of(gm)).page.keyboard.type("For Bruno.")
    gm.page.keyboard.press("Escape")
    hears(gm, table, "QH", "Psst.").sees("writing.whisper.busy", "[data-busy]:visible")
    expect(gm.page.locator(".new [data-reply]")).to_be_disabled()
    gm.say("").tap("writing.whisper.reply").say("For Vivian.")
    assert set(table.journal("QH")) == {"Psst.", "For Vivian."}
    assert "For Bruno." in table.journal("JC")


def test_a_reply_from_another_page_leaves_a_draft_its_recipient(whispered_to, table):
    gm = whispered_to("gm")
    gm.tap(line_of(gm)).page.keyboard.type("For Bruno.")
    hears(gm.visit("crew").connected(), table, "QH", "Psst.").tap("writing.whisper.reply")
    gm.sees("writing.whisper.busy", "[data-busy]:visible").connected().say("")
    assert ["For Bruno." in table.journal(who) for who in ("JC", "QH")] == [True, False]


def test_a_second_tap_on_reply_leaves_the_writer_in_the_line(person, table):
    gm = hears(person().resume(table, "gm"), table, "JC", "Psst.")
    gm.page.locator("[data-reply]").dblclick()
    expect(gm.page.locator("#talk.open textarea")).to_be_focused()


def test_a_reply_from_another_page_finds_the_line_uncovered(person, table):
    gm = hears(person().resume(table, "gm", "deck"), table, "JC", "Psst.")
    gm.tap("writing.whisper.reply").sees("Whisper", "#talk.open .primary").connected()
    assert gm.out_of_sight({"#talk textarea": 1, "#talk .primary": 1}) == []
    gm.say("Hush.")
    assert (table.journal("KS"), "Hush." in table.journal("JC")) == ([], True)


@pytest.mark.parametrize("size", [{"width": 320, "height": 568}, {"width": 844, "height": 340}])
def test_a_whisper_leaves_the_story_pages_line_in_sight(person, table, size):
    gm = hears(person(size=size).resume(table, "gm", "story"), table, "JC", "Psst. " * 40)
    assert gm.out_of_sight({"#talk textarea": 1, ".whispered.new": 1, ".bar nav a": 6}) == []


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_a_lasting_banner_leaves_the_line_usable(person, table, size):
    gm = person(size=size).resume(table, "gm")
    gm.page.evaluate("""() => {
        const banner = document.querySelector("#offline");
        banner.classList.add("lasting");
        banner.hidden = banner.querySelector("[data-stage=unused]").hidden = false;
        Object.defineProperty(banner, "hidden", {});
    }""")
    assert gm.out_of_sight({"#talk textarea": 1, "#talk > a": 1}) == []
    gm.tap(line_of(gm))
    assert gm.out_of_sight({"#talk textarea": 1, "#talk .primary": 1}) == []
    hears(gm, table, "JC", "Psst.")
    assert gm.out_of_sight({"#talk select": 1, "[data-aloud]": 1, "[data-reply]": 1}) == []


def test_nothing_shows_behind_a_code_that_is_held_out_to_the_players(person, table):
    gm = person(size=DESKTOP).resume(table, "gm", "manage").tap("page.link.invite")
    behind = "it => getComputedStyle(it, '::backdrop').backgroundColor"
    assert gm.page.locator("dialog:has(.qr)").evaluate(behind).startswith("rgb(")


@pytest.mark.parametrize("language", ["en", "it"])
def test_the_narrowest_line_has_room_for_its_words(person, table, language):
    reader = person(language=language, size={"width": 320, "height": 568}).resume(table, "QH")
    hears(reader, table, "gm", "Psst.", "QH")
    table.call("KS")
    expect(reader.page.locator(".whispered")).to_be_hidden()
    line_of(reader).evaluate("it => { it.value = it.placeholder; }")
    assert line_of(reader).evaluate("it => it.scrollWidth <= it.clientWidth")
    line_of(reader).evaluate("it => { it.value = ''; }")
    reader.page.context.set_offline(True)
    reader.page.evaluate("() => { WebSocket.prototype.send = () => {}; }")
    line_of(reader).fill("Ok")
    line_of(reader).press("Enter")
    state = reader.page.locator("#talk .state")
    expect(state).to_have_text(reader.text("page.writing.waiting") + ": Ok")
    assert state.evaluate("it => it.scrollWidth <= it.clientWidth")


def test_a_refused_answer_comes_back_as_a_whisper(whispered_to, table):
    gm = whispered_to("gm")
    gm.tap(line_of(gm))
    # Only the server's own limit is left to refuse it.
    line_of(gm).evaluate("line => line.dataset.most = 1e6")
    line_of(gm).fill("Hush. " * 2000)
    line_of(gm).press("Enter")
    expect(line_of(gm)).to_have_value("Hush. " * 2000)
    expect(line_of(gm)).to_have_css("border-top-style", "dotted")
    line_of(gm).fill("Hush.")
    gm.say("")
    assert (table.journal("KS"), "Hush." in table.journal("JC")) == ([], True)


def test_a_refused_whisper_does_not_join_a_line_that_is_for_everyone(whispered_to, table):
    gm = whispered_to("gm")
    gm.tap(line_of(gm)).context.set_offline(True)
    line_of(gm).evaluate("line => line.dataset.most = 1e6")
    line_of(gm).fill("Hush. " * 2000)
    line_of(gm).press("Enter")
    gm.tap(line_of(gm)).tap("writing.voice.aloud").page.keyboard.insert_text("Thunder.")
    gm.context.set_offline(False)
    gm.sees("page.writing.unsaved", "#offline")
    expect(line_of(gm)).to_have_value("Thunder.")


def test_a_recipient_who_is_chosen_for_the_empty_line_holds(whispered_to, table):
    gm = whispered_to("gm")
    gm.tap(line_of(gm)).page.locator("[name=with-voice]").select_option(index=0)
    gm.say("Thunder.")
    assert table.journal("KS") == ["Thunder."]


def test_saying_what_you_do_leaves_a_whisper_waiting(person, table):
    vivian = hears(person().resume(table, "QH"), table, "gm", "Psst.", who="QH")
    vivian.tap(vivian.page.locator("[data-talk]")).say("I leap.").say("Hush.")
    assert (table.journal("KS"), "Hush." in table.journal("gm")) == (["I leap."], True)


def second_tab(reader, page=""):
    tab = reader.context.new_page()
    tab.goto(f"{reader.site}/t/{reader.table_id}/{page}".rstrip("/"))
    tab.wait_for_selector("body[data-connected]", state="attached")
    return tab


def test_a_line_is_said_once_though_another_tab_sends_it_too(person, table):
    vivian = person().resume(table, "QH")
    tab = second_tab(vivian, "crew")
    # The other tab sees the line as it was queued, and no word that it is on its way.
    vivian.page.evaluate("""() => {
        const store = Storage.prototype.setItem;
        Storage.prototype.setItem = function (key, value) {
            if (!value.includes('"sent"')) store.call(this, key, value);
        };
        Storage.prototype.removeItem = () => {};
    }""")
    vivian.say("Once.")
    vivian.until("""!Object.values(localStorage).some(it => it.includes('"errand"'))""")
    tab.close()
    assert table.journal("KS") == ["Once."]


def test_a_voice_that_is_changed_in_another_tab_shows_in_this_one(person, table):
    gm = person().resume(table, "gm")
    gm.tap(line_of(gm)).page.keyboard.type("Hush.")
    gm.page.locator("[name=with-voice]").select_option(label="Whisper: Bruno Vale")
    second_tab(gm, "story").locator("[data-aloud]").click()
    expect(gm.page.locator("#talk .primary")).to_have_text("Send", use_inner_text=True)
    expect(line_of(gm)).not_to_have_css("border-top-style", "dotted")


def test_a_whisper_that_lands_just_before_the_tap_does_not_take_the_line(person, table):
    gm = person().resume(table, "gm")
    gm.page.evaluate("document.documentElement.style.setProperty('--breath', '600s')")
    is_asked(hears(gm, table, "JC", "Psst.").tap(line_of(gm)), "For Vivian.")


def test_a_tap_on_a_reply_that_is_not_ready_opens_the_line(person, table):
    gm = person(size=DESKTOP, reduced_motion="no-preference").resume(table, "gm")
    gm.page.evaluate("document.documentElement.style.setProperty('--breath', '600s')")
    hears(gm, table, "JC", "Psst.").page.locator("[data-reply]").click(force=True)
    is_asked(gm, "Go ahead.")


def test_typing_over_a_whole_draft_begins_a_new_line(person, table):
    gm = person().resume(table, "gm")
    gm.tap(line_of(gm)).page.keyboard.type("Thunder")
    hears(gm, table, "JC", "Psst.").page.keyboard.press("Control+a")
    is_asked(gm, "Hush.")


def test_the_story_page_answers_a_whisper_by_its_reply_alone(whispered_to, table):
    gm = whispered_to("gm").visit("story").connected()
    expect(line_of(gm)).not_to_have_css("border-top-style", "dotted")
    is_asked(gm.tap(line_of(gm)), "Hush.").tap("writing.whisper.reply").say("")
    assert (table.journal("KS"), "Hush." in table.journal("JC")) == ([], True)


def test_with_two_senders_the_line_asks_even_if_it_is_addressed_to_one(person, table):
    gm = person().resume(table, "gm").say("First.", "Whisper: Bruno Vale")
    hears(hears(gm, table, "QH", "One."), table, "JC", "Two.")
    is_asked(gm.tap(line_of(gm)), "For Vivian.")
