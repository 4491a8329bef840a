import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from thdaw import prep, rules
from thdaw.rules import Malformed, RandomChance, Seat
from thdaw.tables import creating
from thdaw.words import LANGUAGES, say_refusal, words_for

GM = Seat("gm")
CASES = Path(__file__).parent / "cases"
FILE = """\
format = "thdaw-setup"
version = 1
name = "Niccolò’s “Last” Job"
setting = \"\"\"
A port, in 1928.
It rains.
\"\"\"

[[target]]
name = "Judge Pellam"
defences = [
    {name = "Guards, many", blocks = ["clubs", "spades"], known = true},
]

[weak_points]
AD = "The ledger"
discovered = ["AD"]

[house_rules]
hands = "secret"

[[character]]
face = "QH"
name = "Ada"
ability = "not-today"
weak_suit = "clubs"

[end]
"""


def read(text):
    return prep.read_setup(text.encode())


def table_of(setup, **options):
    opened = rules.replay(rules.open_table("New", GM.id, RandomChance(1)))
    state, events = prep.set_up(opened, GM, setup, RandomChance(2), **options)
    assert rules.replay(events, opened) == state
    return state


def test_a_file_becomes_a_table_with_nothing_to_undo():
    state = table_of(read(FILE))
    assert state.campaign.name == "Niccolò’s “Last” Job"
    assert state.campaign.setting == "A port, in 1928.\nIt rains."
    assert state.campaign.targets[0].defences == (
        rules.Defence("Guards, many", ("clubs", "spades"), known=True),
    )
    assert state.campaign.weak_point("AD") == rules.WeakPoint("AD", "The ledger", True)
    assert state.settings.hands == "secret"
    assert state.characters["QH"].abilities == ("commanding-aura", "not-today")
    assert state.past == ()


def test_a_table_in_use_is_not_set_up_again():
    with pytest.raises(rules.Refusal, match="table_in_use"):
        prep.set_up(table_of(read(FILE)), GM, read(FILE), RandomChance(1))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"Ada"', "“Ada”"),
        ('"Ada"', '"Ada”'),
        ('"Ada"', "«Ada»"),
        ('"Ada"', "‘Ada’"),
        ('name = "Ada"', '\u00a0 NAME\u00a0= " Ada "  # her “real” name'),
        ('"clubs", "spades"', '"Picche”, “♣”'),
        ('["clubs", "spades"]', '"capture, eliminate"'),
        ("true", "True"),
        (FILE, f"```toml\n{FILE}```\n"),
        ("true", '"sì"'),
        ("[[target]]", "[Targets]"),
        ("defences", "Defenses"),
        ("[weak_points]", '["Weak Points"]'),
        ('"not-today"', '"NON OGGI"'),
        ('"not-today"', '"Not Today"'),
        ('"QH"', '"Regina di cuori"'),
        ('"QH"', '"q♥"'),
        ("version = 1", 'Version = "1"'),
        ("version = 1", "version = 1.0"),
        ("AD =", "A♦ ="),
        ("AD =", "Asso di quadri ="),
        ('["AD"]', '"Ace of diamonds"'),
        ('["clubs", "spades"]', '"clubs spades"'),
        ("weak_suit", "Weak suit"),
        ('"Ada"', '"Ada"  # she is 5\'6"'),
        ('"Ada"', "“Ada”#that’s her “real” name"),
    ],
)
def test_a_hand_edited_file_means_the_same(old, new):
    assert old in FILE
    assert read(FILE.replace(old, new)) == read(FILE)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_word_processor_may_curl_every_quote(encoding):
    curled = re.sub(r'(?<=[ \[])"', "“", FILE).replace('"', "”")
    assert prep.read_setup(curled.replace("\n", "\r\n").encode(encoding)) == read(FILE)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("version = 1", "version = 3\nnew_field = 3", "is of version 3"),
        ("version = 1", "version = 0", "version: “0”"),
        ("thdaw-setup", "other-tool", "not a set-up file"),
        ('"Ada"', "Ada", "Line 24 needs quotes"),
        ('"Ada"', '"Ada', "Line 24 lacks its closing quote"),
        ('"Ada"', '"C:\\docs"', "Line 24 has a backslash"),
        ('"Ada"', '"Ada"\nname = "Eve"', "Line 25 gives something a second time"),
        ('"Ada"', '"Ada"\nName = "Eve"', "character 1 › name: this is given twice"),
        ('"Ada"', '" "', "character 1 › name: this is needed"),
        ('"Ada"', f'"{"a" * 121}"', "longer than 120"),
        ('"Ada"', '["Ada"]', "must be a text"),
        ("weak_suit", "week_suit", "Did you mean “weak_suit”?"),
        ('t = "clubs"', 't = "hearts"', "QH cannot be weak in their own suit"),
        ("not-today", "teamwork", "character 1 › ability: “teamwork”"),
        ('"QH"', '"QD"', "character 1 › face: “QD”"),
        ('"spades"', '"diamonds"', "target 1 › defences 1 › blocks: “diamonds”"),
        ("true", '"perhaps"', "known: this must be true or false"),
        ('"secret"', '"hidden"', "Choose from: open, secret"),
        ("[end]", "[[target]]\n" * 3 + "[end]", "target: there can be at most 3"),
        ("[end]", '[[character]]\nface = "qh"\n[end]', "character 2 › face: another"),
        ("[end]", '[end]\nnotes = "x"', "end › notes: this comes after [end]"),
        ("[end]", "x = " + "[" * 5000, "Line 28 has far more dots or brackets"),
        ('"Ada"', "0x" + "9" * 5000, "Line 24 needs quotes"),
        ('"Ada"', "9" * 5000, "Line 24 needs quotes"),
        ('"Ada"', "0x1F", "Line 24 needs quotes"),
        ('"Ada"', "1_000", "Line 24 needs quotes"),
        ('"Ada"', '"Agent "#9" of the Crown"', "Line 24 has a # just after a quote"),
        ('"Ada"', '""#9" of the Crown"', "Line 24 has a # just after a quote"),
        ('"Ada"', "“Agent “Ada” # 9”", "Line 24 has a # just after a quote"),
        ('"Ada"', "'The twins' #1 fan'", "Line 24 has a # just after a quote"),
        ('"Ada"', "‘The twins’ #1 fan’", "Line 24 has a # just after a quote"),
        ("version = 1", "version = 3.0", "is of version 3"),
        ("version = 1", "version = 1.5", "version: “1.5”"),
        ('format = "thdaw-setup"', "", "add that as its first line"),
        ("discovered =", '"A♦" = "Another"\ndiscovered =', "AD: this is given twice"),
        ("AD =", '"A♠" =', "A♠: there is no such field"),
    ],
)
def test_a_wrong_file_is_refused_with_the_place_and_the_cause(old, new, said):
    with pytest.raises(Malformed) as refused:
        read(FILE.replace(old, new))
    assert said in say_refusal(words_for("en"), refused.value)
    assert say_refusal(words_for("it"), refused.value) != say_refusal(
        words_for("en"), refused.value
    )


def test_a_card_is_the_same_as_a_key_and_as_a_value():
    campaign = prep.read_setup((CASES / "card-as-key.toml").read_bytes()).campaign
    named = {point.card: point.name for point in campaign.weak_points if point.name}
    assert named == {"AD": "The ledger", "2D": "The night porter"}


def test_a_hash_inside_curly_quotes_is_part_of_the_text():
    campaign = prep.read_setup((CASES / "quoted-hash.toml").read_bytes()).campaign
    assert campaign.gm_notes == "The door marked “#9” hides the vault"


def test_a_file_typed_in_a_hurry_is_told_what_it_lacks():
    data = (CASES / "typed-in-a-hurry.toml").read_bytes()
    for reader in prep.read_setup, creating.from_file:
        with pytest.raises(Malformed, match="no_format"):
            reader(data)
    assert prep.read_setup(b'format = "thdaw-setup"\n' + data).campaign.name == "Heist"


def test_a_number_as_a_name_stays_as_it_was_typed():
    assert read(FILE.replace('"Ada"', "1.10")).characters[0].name == "1.10"


@pytest.mark.parametrize("quotes", ['""', "''", "“”", ('"""', '"""'), ("'''", "'''")])
def test_the_limits_on_shape_do_not_count_what_is_in_a_text_or_a_comment(quotes):
    busy = "a." * 20 + "[{,=" * 2000 + "9" * 200
    text = FILE.replace("version = 1", f"version = 1 # {busy}\nnotes = {busy.join(quotes)}")
    assert read(text).campaign.notes == busy


def test_a_file_cut_anywhere_is_refused():
    data = FILE.rstrip().encode()
    for length in range(len(data)):
        with pytest.raises(Malformed):
            prep.read_setup(data[:length])


def test_an_export_is_not_taken_for_a_set_up():
    with pytest.raises(Malformed, match="foreign"):
        read('{\n"format": "thdaw-setup", "version": 1}')


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.integers(0, len(FILE)), st.integers(0, 9), st.text("\"“”'[]{}=,.\\\n #a1", max_size=6))
def test_whatever_is_read_can_be_set_up(at, gone, typed):
    try:
        setup = read(FILE[:at] + typed + FILE[at + gone :])
    except Malformed as refusal:
        assert all(say_refusal(words_for(language), refusal) for language in LANGUAGES)
    else:
        assert table_of(setup).campaign.name == setup.campaign.name


def test_no_mangling_of_a_file_gets_past_the_reader_as_anything_but_a_refusal():
    dice = Random(1)
    pieces = [*"\"“”«»'‘’[]{}=,.\\\n\r\t #\u00a0\ufeff\x7f♦²", '"""', "'''", "0x", "1e999", "nan"]
    pieces += ["\\ud800", "\\u0000", "1979-05-27T07:32:00", "24:61:00", *re.split(r"\b", FILE)]
    read_whole = 0
    for _ in range(1500):
        text = FILE
        for _ in range(dice.randint(1, 3)):
            at, piece = dice.randrange(len(text)), dice.choice(pieces)
            text = (
                text[:at] + piece * dice.choice([1, 1, 1, 2, 12]) + text[at + dice.randrange(6) :]
            )
        try:
            setup = prep.read_setup(text.encode(dice.choice(["utf-8", "utf-8", "utf-16"])))
        except Malformed as refusal:
            assert all(say_refusal(words_for(language), refusal) for language in LANGUAGES)
        else:
            assert table_of(setup).campaign.name == setup.campaign.name
            read_whole += 1
    assert read_whole > 20


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text("\"“”'’#\\ a,=]", min_size=1, max_size=12), st.sampled_from(['""', "“”", "''"]))
def test_a_text_in_any_quotes_is_read_to_its_end_or_refused(inside, quotes):
    # Valid TOML, with a comment as people write one, is a comment.
    assume(not re.search(r"[\"'] +# ", inside))
    try:
        setup = read(FILE.replace('"Ada"', f"begin {inside} end".join(quotes)))
    except Malformed:
        return
    assert setup.characters[0].name.endswith("end")


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_saved_set_up_loads_for_another_group(language):
    setup = prep.random_setup(language, "", Random(5))
    notes = 'Quotes """ and \\ and \'\'\'\n\t[end]\nЖ 🐺 "'
    setup = replace(read(FILE), campaign=replace(setup.campaign, gm_notes=notes))
    assert prep.read_setup(prep.write_setup(rules.view(table_of(setup), GM), language)) == setup


def test_saving_leaves_out_what_play_has_changed():
    state = table_of(read(FILE))
    for command in (
        rules.StartMission(weak_point="AD"),
        rules.EditDefence(0, 0, standing=False),
        rules.EditTarget(0, fate="captured"),
        rules.EndMission(won=True),
    ):
        state, _ = rules.play(state, GM, command, RandomChance(1))
    saved = prep.setup_of(rules.view(state, GM), characters=False)
    defence = rules.Defence("Guards, many", ("clubs", "spades"))
    assert saved.campaign.targets[0] == rules.Target("Judge Pellam", None, (defence,))
    assert saved.campaign.weak_point("AD") == rules.WeakPoint("AD", "The ledger")
    assert saved.characters == ()


def test_only_the_gm_saves_a_set_up():
    with pytest.raises(rules.Forbidden):
        prep.write_setup(rules.view(table_of(read(FILE)), rules.SCREEN))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("id", prep.READY_MADE)
def test_a_ready_made_campaign_can_be_played_at_once(id, language):
    state = table_of(prep.ready_made(id, language, whole=True), name="Tuesdays")
    assert (state.campaign.name, state.campaign.origin) == ("Tuesdays", id)
    assert all(target.name and target.defences for target in state.campaign.targets)
    assert all(point.name for point in state.campaign.weak_points)
    assert state.mission.number == 1
    assert state.waiting == ()
    assert len(prep.scenes(id, language)) >= 4
    for scene in prep.scenes(id, language):
        called, _ = rules.play(state, GM, scene.command, RandomChance(1))
        assert (called.challenge.who, called.challenge.stake) == (scene.character, scene.stake)


def test_the_demo_starts_with_a_jack_a_queen_a_king_and_the_whole_deck():
    state = table_of(prep.demo("en"))
    assert list(state.characters) == ["JC", "QH", "KS"]
    assert len(state.deck) == 39
    assert state.known_top() == ()


@pytest.mark.parametrize(
    ("id", "faces"), [("meridian", "JC QH KS"), ("winter", "QC JH KS"), ("landfall", "KC JH QS")]
)
def test_a_program_gets_a_ready_made_campaign_as_the_first_release_gave_it(id, faces):
    setup = prep.ready_made(id, "it")
    state = table_of(setup)
    assert list(state.characters) == faces.split()
    for scene in prep.scenes(id, "it"):
        assert rules.play(state, GM, scene.command, RandomChance(1))[0].challenge
    again = prep.read_setup(prep.write_setup(setup, "it"))
    assert again.campaign.name == setup.campaign.name != prep.ready_made(id, "en").campaign.name
    assert not again.dossiers


@pytest.mark.parametrize("id", prep.READY_MADE)
def test_a_campaign_has_the_same_rules_in_every_language(id):
    def rules_of(language):
        setup = prep.ready_made(id, language, whole=True)
        return (
            [[defence.blocks for defence in t.defences] for t in setup.campaign.targets],
            [(each.face, each.ability, each.weak_suit) for each in setup.characters],
            [(each.character, each.suit, each.difficulty) for each in prep.scenes(id, language)],
        )

    assert all(rules_of(language) == rules_of("en") for language in LANGUAGES)


def test_the_manual_s_example_loads():
    manual = (Path(__file__).parents[2] / "docs" / "setup-files.md").read_text(encoding="utf-8")
    state = table_of(read(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1]))
    assert state.characters["QH"].name == "Vivian Marsh"
    assert all(f"`{genre}`" in manual for genre in prep.genres("en"))
