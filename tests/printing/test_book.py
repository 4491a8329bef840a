"""The Chronicle of a table that wrote, as it is downloaded."""

import re
import subprocess
from io import BytesIO

from pypdf import PdfReader

from tests.support.pictures import picture
from tests.support.server import THDAW, clean_environment

#: The crew and the Targets, each with a portrait of their own or ours.
FACES = 6


def download(table, who, kind):
    cookie = {"cookie": f"thdaw_seat_{table.id}={table.tokens[who]}"}
    answer = table.http.get(f"/t/{table.id}/files/chronicle.{kind}", headers=cookie)
    assert answer.status_code == 200, answer.text
    return answer.text if kind == "md" else PdfReader(BytesIO(answer.content))


def text_of(pdf):
    return " ".join(" ".join(page.extract_text() for page in pdf.pages).split())


def pictures_in(pdf):
    return {image.name for page in pdf.pages for image in page.images}


def won(table, who="JC"):
    table.call(who)
    table.do("gm", "set_outcome", outcome="success")


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


def test_scenes_people_and_their_own_words_are_the_story(demo, server, tmp_path):
    demo.write("QH", "set_portrait", character="QH", picture=demo.upload("QH", picture()))
    map = demo.upload("gm", picture(mode="RGBA", colour="#0f0"))
    quay = demo.dossier("The quay", text="Fog.", picture=map, show=True)
    lu = demo.dossier("Mama Lu", "person", text="Starched.", show=True)
    demo.write("gm", "say", text="Sit down.", speaker=lu)
    demo.write("gm", "show_dossier", dossier=quay)
    won(demo)
    demo.write("JC", "say", text="I lift the gate.", moment="1")
    demo.say("gm", "A bell rings.")
    demo.write("gm", "end_evening", text="We got in.", cliffhanger="Who rang?")
    story = ("The quay", "Fog.", "Mama Lu", "Starched.", "Sit down.", "I lift the gate.", "A bell")
    markdown, pdf = download(demo, "KS", "md"), download(demo, "KS", "pdf")
    for text in (markdown, text_of(pdf)):
        assert in_order(text, *story, "We got in.", "Who rang?")
        assert text.count("Fog.") == 1 and "pulls it off" not in text
    assert len(re.findall(r"(?m)^\[picture-\d\]: data:image/", markdown)) == 1 + FACES
    assert len(pictures_in(pdf)) == 1 + FACES

    file = tmp_path / "book.md"
    command = ["print", "chronicle", "--table", demo.id, "--data", server.data, "-o", file]
    subprocess.run([*THDAW, *command], check=True, env=clean_environment())
    assert file.read_text("utf-8") == markdown


def test_a_sentence_that_comes_late_goes_with_its_own_challenge(demo):
    won(demo, "JC")
    won(demo, "QH")
    demo.write("JC", "say", text="I lift the gate.", moment="1")
    story = download(demo, "gm", "md")
    assert in_order(story, "I lift the gate.", "<sub>Bruno", "Vivian Marsh digs in", "<sub>Vivian")


def test_nothing_that_anyone_may_not_see_is_in_anyone_s_copy(demo):
    demo.dossier("The quay", text="Fog.", secret="owl", show=True)
    before, faces = download(demo, "QH", "md"), pictures_in(download(demo, "QH", "pdf"))
    demo.say("gm", "owl", to=["QH"])
    demo.say("QH", "owl", to=["gm"])
    demo.dossier("owl", text="owl", picture=demo.upload("gm", picture()))
    demo.write("gm", "edit_dossier", dossier="JD", text="owl", picture=demo.upload("gm", picture()))
    demo.write("QH", "write_notes", text="owl")
    slip = demo.dossier("owl", text="owl", picture=demo.upload("gm", picture()), show=True)
    # Its line is too far back by now to go with it.
    chatter = [demo.say("QH", "owl") for _ in range(51)]
    demo.write("gm", "hide_dossier", dossier=slip)
    for entry in (*chatter, demo.write("gm", "end_evening", text="owl")):
        demo.write("gm", "strike_entry", entry=entry)
    for who in ("gm", "QH"):
        assert download(demo, who, "md") == before
        pdf = download(demo, who, "pdf")
        assert "owl" not in text_of(pdf) and pictures_in(pdf) == faces


def test_the_setting_is_formatted_on_pages_as_it_is_in_the_book(demo):
    demo.do("gm", "edit_campaign", setting="A **cold** <i>town")
    cookie = {"cookie": f"thdaw_seat_{demo.id}={demo.tokens['QH']}"}
    assert "A **cold**" in download(demo, "QH", "md")
    for page in ("", "/campaign"):
        html = demo.http.get(f"/t/{demo.id}{page}", headers=cookie).text
        assert "A <strong>cold</strong> &lt;i&gt;town" in html


def test_what_the_gm_says_to_the_table_is_in_the_margin_and_a_player_s_words_are_not(demo):
    demo.say("gm", "Fog. What do you do?")
    demo.say("QH", "What do you want?")
    story = download(demo, "gm", "md")
    assert "Fog.\n\n<sub>The GM: “What do you do?”</sub>\n\n**Vivian Marsh:** What do you" in story
    assert in_order(text_of(download(demo, "gm", "pdf")), "The GM: “What do you do?”", "Fog.")


def test_harm_that_is_dealt_late_stays_in_the_evening_of_its_challenge(demo):
    won(demo)
    demo.write("gm", "end_evening", text="We got in.")
    demo.do("gm", "start_session")
    demo.do("gm", "deal_harm", characters=["JC"], suit="clubs")
    demo.write("JC", "say", text="My foot!", moment="1")
    demo.say("gm", "The roof falls in.")
    demo.do("gm", "deal_harm", characters=["KS"], suit="clubs")
    assert in_order(
        download(demo, "gm", "md"),
        *("pulls it off", "My foot!", "We got in."),
        *("**Game session 2**", "The roof", "Silas Okoye does not come"),
    )


def test_prepared_words_are_story_whatever_they_look_like(demo):
    texts = [f"{word}. Will you ever see home again?" for word in ("Fog", "Dusk", "Rain")]
    demo.dossier("The quay", text=texts[0], show=True)
    demo.write("gm", "make_move", clock=demo.write("gm", "add_clock", name="Tide", move=texts[1]))
    won(demo)
    demo.write("gm", "say", text=texts[2], prepared="outcome")
    won(demo, "QH")
    demo.write("QH", "say", text="I did it.", prepared="outcome")
    story = download(demo, "gm", "md")
    assert in_order(story, *texts) and "The GM:" not in story
    assert "pulls it off" not in story and "and it works" in story


def test_a_target_has_its_cards_face_until_its_own_picture_is_shown(demo):
    def portraits():
        markdown = download(demo, "QH", "md")
        numbers = re.findall(r"!\[.*\](\[picture-\d+\])", markdown.partition("## Targets")[2])
        return [markdown.partition(f"\n{each}: ")[2].split()[0] for each in numbers]

    ours = portraits()
    demo.write("gm", "edit_dossier", dossier="JD", picture=demo.upload("gm", picture()))
    demo.write("gm", "show_dossier", dossier="JD")
    assert [old == new for old, new in zip(ours, portraits(), strict=True)] == [False, True, True]
