"""Choosing, dropping and pasting a picture, and all that can go wrong on the way."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.pictures import picture
from tests.support.server import wait_for
from thdaw.story.pictures import MOST_BYTES

HEIC = (Path(__file__).parents[1] / "story" / "turned.heic").read_bytes()
BRING = """([how, bytes, text]) => {
    const data = new DataTransfer();
    data.items.add(new File([new Uint8Array(bytes)], "picture"));
    if (text) data.setData("text/plain", text);
    const options = {bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data};
    const event = new (how === "drop" ? DragEvent : ClipboardEvent)(how, options);
    return !document.activeElement.dispatchEvent(event);
}"""


@pytest.fixture
def vivian(person, table):
    return person().resume(table, "QH", "sheet?face=QH")


def shows_width(someone, width):
    expect(someone.page.locator(".picture img")).to_have_js_property("naturalWidth", width)


def test_a_portrait_is_chosen_dropped_pasted_and_removed(vivian, person, table):
    bruno = person().resume(table, "JC", "sheet?face=QH")
    shows_width(vivian.pick_picture(picture("JPEG", (50, 70))), 50)
    expect(bruno.page.locator("#portraits link")).to_have_count(1)
    expect(bruno.page.locator("form.picture")).to_have_count(0)
    for how, format, width in (("drop", "WEBP", 60), ("paste", "GIF", 70)):
        assert vivian.page.evaluate(BRING, [how, list(picture(format, (width, 70))), ""])
        shows_width(vivian, width)

    with vivian.page.expect_event("dialog"):
        vivian.control("page.remove", "form.picture").click()
    expect(vivian.page.locator(".picture img")).to_have_count(0)
    expect(bruno.page.locator("#portraits link")).to_have_count(0)
    expect(vivian.pick_picture(HEIC).page.locator(".picture img")).to_be_visible()


def test_text_that_is_pasted_with_a_picture_of_itself_stays_text(vivian):
    vivian.page.locator("[name=concept]").focus()
    assert not vivian.page.evaluate(BRING, ["paste", list(picture()), "A forger"])


def test_a_wrong_file_is_refused_with_its_cause_before_it_is_sent(vivian, table, tmp_path):
    sent = []
    vivian.page.on("request", lambda it: "/pictures" in it.url and sent.append(it))
    vivian.pick_picture(b"<svg/>").sees("writing.picture.not_one", ".upload")
    vivian.pick_picture(b"").sees("writing.picture.empty", ".upload")
    # From a file: Playwright takes many seconds to pass so many bytes itself.
    (tmp_path / "photo.jpg").write_bytes(picture().ljust(MOST_BYTES + 1))
    vivian.page.locator("form.picture [type=file]").first.set_input_files(tmp_path / "photo.jpg")
    vivian.sees("writing.picture.too_large", ".upload", megabytes=30)
    assert sent == []

    vivian.pick_picture(picture()[:60]).sees("writing.picture.damaged", ".upload")
    vivian.catch_up(table.do("gm", "edit_character", character="QH", name="Viv")["version"])
    vivian.sees("writing.picture.damaged", ".upload")


@pytest.mark.parametrize("lost", ["**/pictures?seat*", "**/do?*"])
def test_a_picture_waits_out_a_lost_connection_and_an_update(vivian, table, lost):
    vivian.page.route(lost, lambda route: route.abort())
    vivian.pick_picture(picture(size=(40, 40))).sees("page.writing.waiting", ".upload")
    vivian.catch_up(table.do("gm", "edit_character", character="QH", name="Viv")["version"])
    expect(vivian.page.locator(".upload progress")).to_be_visible()
    vivian.page.unroute(lost)
    shows_width(vivian, 40)
    expect(vivian.page.locator(".upload progress")).to_be_hidden()


def test_a_second_choice_or_stop_ends_the_upload_under_way(vivian):
    held, ended = [], []
    vivian.page.route("**/pictures?seat*", lambda route: held.append(route))
    vivian.page.on("requestfailed", lambda it: "/pictures" in it.url and ended.append(it))

    def comes_to(uploads, given_up):
        wait_for(lambda: vivian.ready() and (len(held), len(ended)) == (uploads, given_up))

    vivian.pick_picture(picture(size=(10, 10)))
    comes_to(1, 0)
    vivian.tap("page.work.stop", ".upload")
    comes_to(1, 1)
    vivian.pick_picture(picture(size=(20, 20)))
    comes_to(2, 1)
    vivian.pick_picture(picture(size=(30, 30)))
    comes_to(3, 2)
    held[-1].continue_()
    shows_width(vivian, 30)
