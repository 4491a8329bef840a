import json
from pathlib import Path

VECTORS = Path(__file__).parent.parent / "vectors" / "odds.jsonl"


def test_the_vectors(thdaw):
    for case in map(json.loads, VECTORS.read_text().splitlines()):
        result = thdaw("odds --json", case["given"]).json
        assert {key: result[key] for key in case["expect"]} == case["expect"], case["given"]


def test_with_no_difficulty_it_is_a_table(thdaw):
    rows = thdaw("odds --suit hearts --json").json["difficulties"]
    assert [row["difficulty"] for row in rows] == [1, 2, 3, 4, 5, 6, 7, 8]
    assert {"suit": "hearts"} | rows[3] == thdaw("odds --suit hearts --difficulty 4 --json").json
    assert "40,6%" in thdaw("odds --suit cuori --lang it").out


def test_an_empty_deck_is_not_the_default_deck(thdaw):
    result = thdaw("odds --suit hearts --difficulty 1 --deck '' --discard 2H --json").json
    assert result["outcomes"]["success"] == "1"


def test_cards_given_after_the_ending_are_not_lost(thdaw):
    result = thdaw("odds --suit hearts --difficulty 1 --drawn '2C 3C 4C 5C 6H' --json").json
    assert (result["outcomes"]["failure"], result["expected_loss"]) == ("1", "4")
