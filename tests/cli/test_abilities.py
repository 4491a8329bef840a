from collections import Counter


def test_thirty_abilities_and_three_advances_in_each_language(thdaw):
    english, italian = (thdaw(f"abilities --json --lang {lang}").json for lang in ("en", "it"))
    assert Counter(each["rank"] for each in english) == {"J": 10, "Q": 10, "K": 10, None: 3}
    assert all(
        a["id"] == b["id"] and a["text"] != b["text"] for a, b in zip(english, italian, strict=True)
    )
    by_a_hair = next(each for each in italian if each["id"] == "by-a-hair")
    assert (by_a_hair["name"], by_a_hair["uses"], by_a_hair["per"]) == (
        "Per un pelo",
        1,
        "campaign",
    )
    listed = thdaw("abilities").out
    assert all(each["name"] in listed for each in english)
