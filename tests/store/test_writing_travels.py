"""What people wrote, and their pictures, in exports and in backups."""

import base64
import json
from functools import partial

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.store.test_exports import RESAVED, mutated, read, refused, seeded
from tests.support.damage import zero_page
from tests.support.pictures import picture
from tests.support.writing import written_demo
from thdaw.errors import Invalid
from thdaw.rules import Refusal
from thdaw.store import Store, exports, history, locate, schema, strict_json
from thdaw.store.archives import archive_of
from thdaw.store.backup import back_up, campaign_from
from thdaw.store.writing_rows import Row, placed
from thdaw.story.items import ITEMS, NAME_OF, Dossier, Entry, Picture
from thdaw.story.reading import reading_of
from thdaw.story.writing import Writing
from thdaw.tables import creating, documents
from thdaw.words import say_refusal, words_for


def download(store, table_id):
    return documents.export(store.url, table_id, history.load(store, table_id).state)


def held(store, table_id):
    archive = archive_of(store.engine, table_id)
    entries = [each for each in archive.items if isinstance(each, Entry)]
    return set(archive.items), entries, archive.files


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    with Store(locate(tmp_path_factory.mktemp("written"))) as store:
        return exports.exact(store, written_demo(store).id)


def test_the_hosts_export_comes_back_whole(store):
    table = written_demo(store, dealt=True).id
    exported = exports.exact(store, table)
    copy = creating.save(store, read(exported)).id
    items, _, files = held(store, copy)
    assert held(store, copy) == held(store, table)
    assert {NAME_OF[type(each)] for each in items} == ITEMS.keys()
    assert [store.writing.picture(copy, id) for id in files] == [
        store.writing.picture(table, id) for id in files
    ]
    assert exports.exact(store, copy) == exported
    assert (b"Between us" in exported, b"Regretted" in exported, b"Helo" in exported) == (
        True,
        False,
        False,
    )


def test_the_gms_download_has_all_that_they_may_read_and_nothing_else(store):
    table = written_demo(store)
    everything = held(store, table.id)[0]
    kept, _, files = held(store, creating.save(store, read(download(store, table.id))).id)
    left_out = {getattr(each, "text", NAME_OF[type(each)]) for each in everything - kept}
    assert (kept <= everything, len(everything - kept), len(files)) == (True, 3, 3)
    assert left_out == {"Between us", "My own suspicion", "picture"}


def test_what_is_written_during_a_download_comes_after_its_last_move(store):
    table = written_demo(store).id
    state = history.load(store, table).state
    first = history.replay(type(state)(), store.read(table).entries[:-1])
    copy = read(exports.shareable(first, [], archive_of(store.engine, table)))
    entries = held(store, creating.save(store, copy).id)[1]
    assert {each.version for each in entries} == {state.version - 1}


def test_a_restore_brings_the_writing_and_the_pictures(store, tmp_path):
    table = written_demo(store).id
    assert back_up(store, tmp_path / "backup").damaged == []
    copy = creating.save(store, campaign_from(tmp_path / "backup", table)[0]).id
    assert held(store, copy) == held(store, table)


def spoil_text(connection):
    row = schema.writing.c.body.contains("Il molo") & (schema.writing.c.shelf == "others")
    connection.execute(schema.writing.update().where(row).values(body="garbage"))


def spoil_pictures(connection):
    connection.execute(schema.pictures.update().values(whole=b"\xff\xd8\xff"))


def lose_pictures(connection):
    connection.execute(schema.pictures.delete())


@pytest.mark.parametrize("spoil", [spoil_text, spoil_pictures, lose_pictures])
def test_damage_to_it_spoils_no_backup_and_the_rest_still_travels(store, tmp_path, spoil):
    table = written_demo(store).id
    entries = held(store, table)[1]
    back_up(store, tmp_path / "good")
    with store.engine.begin() as connection:
        spoil(connection)
    with pytest.raises(Invalid, match="writing_would_spoil"):
        back_up(store, tmp_path / "good")
    assert [what for _, what in back_up(store, tmp_path / "new").damaged] == ["writing"]
    for campaign in read(exports.exact(store, table)), campaign_from(tmp_path / "new", table)[0]:
        copy = creating.save(store, campaign).id
        assert (held(store, copy)[1], archive_of(store.engine, copy).damaged) == (entries, False)


def test_a_damaged_page_of_pictures_costs_an_export_none_of_the_texts(tmp_path):
    with Store(locate(tmp_path)) as store:
        table = written_demo(store).id
        entries = held(store, table)[1]
    zero_page(tmp_path / "thdaw.sqlite3", b"JFIF")
    with Store(locate(tmp_path)) as store:
        assert archive_of(store.engine, table).damaged
        assert read(exports.exact(store, table)).content
        assert held(store, table)[1] == entries


@pytest.mark.parametrize("how", RESAVED)
def test_a_file_that_was_saved_again_has_the_same_writing(file, how):
    assert read(RESAVED[how](file.decode())).content == read(file).content


def first(file, type, **fields):
    return next(
        each for each in file["writing"] if ({"type": type} | fields).items() <= each.items()
    )


def change(type, where=None, **fields):
    return lambda file: first(file, type, **(where or {})).update(fields)


def swap_picture(data):
    def spoil(file):
        old = first(file, "picture", width=400)
        whole = data(base64.b64decode(old["whole"]))
        size = len(whole) + len(base64.b64decode(old["small"]))
        old.update(whole=base64.b64encode(whole).decode(), size=size)

    return spoil


def many(type, count, **where):
    def spoil(file):
        file["writing"] += [first(file, type, **where) | {"id": f"x{n}"} for n in range(count)]

    return spoil


SCENE = {"kind": "scene"}
jpeg = partial(picture, "JPEG", (400, 300))


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda file: file.pop("writing"), "field_missing"),
        (lambda file: file.update(version=1), "field_unknown"),
        (lambda file: file["writing"].append("Hello"), "field_wrong"),
        (lambda file: file["writing"].append(first(file, "clock")), "file.id_twice"),
        (lambda file: file["writing"].remove(first(file, "picture")), "file.names_nothing"),
        (lambda file: first(file, "clock").update(type="watch"), "field_choice"),
        (lambda file: first(file, "picture").pop("small"), "field_missing"),
        (change("entry", text="x" * 10_001), "text_too_long"),
        (change("entry", speaker="\x1b[2J"), "text_unprintable"),
        (change("entry", face="2C"), "field_wrong"),
        (change("entry", at=10**14), "field_wrong"),
        (change("entry", version=10**6), "file.contradiction"),
        (change("entry", id="note-3"), "file.contradiction"),
        (change("entry", {"kind": "talk"}, to=["a b"]), "field_wrong"),
        (change("entry", {"kind": "hand"}, suit=None), "file.contradiction"),
        (change("dossier", SCENE, id="../links"), "field_wrong"),
        (change("dossier", SCENE, kind="diamond"), "file.contradiction"),
        (change("dossier", SCENE, shown=False), "file.names_nothing"),
        (change("dossier", SCENE, mission="2C"), "field_wrong"),
        (
            lambda f: first(f, "dossier", **SCENE)["obstacles"][0]["approaches"][0].update(
                difficulty=21
            ),
            "out_of_range",
        ),
        (change("clock", size=0), "out_of_range"),
        (many("clock", 100), "writing.too_many_clocks"),
        (many("dossier", 5000, kind="person"), "writing.too_many_dossiers"),
        (change("portrait", picture=""), "file.names_nothing"),
        (change("picture", whole="not base64!"), "file.bad_picture"),
        (change("picture", size=1), "file.contradiction"),
        (change("picture", width=1), "file.contradiction"),
        (swap_picture(lambda _: b"<svg onload='alert(1)'/>"), "file.bad_picture"),
        (swap_picture(lambda _: picture("PNG", (400, 300))), "file.bad_picture"),
        (swap_picture(lambda _: jpeg(exif=b"Exif\0\0II*\0\x08\0\0\0\0\0")), "file.bad_picture"),
        (swap_picture(lambda _: jpeg(comment="Where I live")), "file.bad_picture"),
        (swap_picture(lambda _: picture("JPEG", (2049, 8))), "file.bad_picture"),
        (swap_picture(lambda whole: whole[:-200]), "file.bad_picture"),
        (swap_picture(lambda whole: whole + b"<script>"), "file.bad_picture"),
    ],
)
def test_a_bad_item_refuses_the_whole_file_with_the_cause(file, spoil, code):
    document = json.loads(file)
    spoil(document)
    assert refused(document) == code


@pytest.fixture(scope="module")
def short_file(file):
    return exports.shareable(read(file).state, []), json.loads(file)["writing"]


@settings(seeded, max_examples=200)
@given(st.data())
def test_mangled_writing_is_refused_in_words_or_else_can_be_read(short_file, data):
    play, writing = short_file
    mangled = json.loads(mutated(json.dumps(writing), data))
    try:
        campaign = read(msgspec.json.encode(json.loads(play) | {"writing": mangled}))
    except Refusal as refusal:
        assert "writing" in say_refusal(words_for("it"), refusal)
        return
    rows = [Row(**row) for row in campaign.content[schema.writing.name]]
    written = Writing().after(placed(rows))
    assert len(rows) == len(mangled)
    reading = reading_of(written, "", gm=False)
    assert reading.stage is None or reading.stage.dossier in reading.dossiers
    assert written.pictures_in_use() - {""} <= written.pictures.keys()


@pytest.mark.parametrize("kind", [Entry, Dossier, Picture])
def test_any_amount_of_the_shortest_writing_is_sparse_enough_to_import(file, kind):
    lines = [each for each in json.loads(file)["writing"] if each["type"] == NAME_OF[kind]]
    bare = [
        {name: "" if isinstance(value, str) else value for name, value in line.items()}
        for line in lines
    ]
    many = [line | {"id": f"{n:020}"} for n in range(5000) for line in bare]
    assert len(strict_json.parse(msgspec.json.encode(many).decode())) == len(many)
