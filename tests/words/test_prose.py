import pytest

from thdaw.words.prose import sentences_of


@pytest.mark.parametrize(
    "parted",
    [
        "He looks at Kit.|What do you do?",
        "Mrs. Dace waits in No. 212.|3 guards come.|No.|Not yet…|Run!",
        "Il Dott. Sala è al n. 4.|(Non lo sa nessuno.)|È tardi.",
        "It costs 2.5 crowns, i.e. too much.",
        "Who? nobody asks.",
    ],
)
def test_sentences_end_where_a_reader_would_stop(parted):
    assert sentences_of(parted.replace("|", " ")) == parted.split("|")


def test_a_new_line_is_a_new_sentence():
    assert sentences_of("a list \n and more") == ["a list", "and more"]
