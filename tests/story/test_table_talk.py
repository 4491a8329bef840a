"""What a GM says to the table is told apart from the story."""

import pytest

from thdaw.story.markup import Span
from thdaw.story.table_talk import apart


def told(text):
    story, aside = apart(text)
    return " / ".join("".join(span.text for span in block.spans) for block in story), aside


@pytest.mark.parametrize(
    ("story", "aside"),
    [
        ("", "What do you do?"),
        ("The door opens.", "Silas, how do you play it?"),
        ("“Who are you?” he says.", "Who goes first?"),
        ("“Mind the bees.”", "You have two tries to capture, convert or eliminate him."),
        ("The pipes burst.", "You all React (♠ 2). Whoever fails drops a tool."),
        ("La porta si apre.", "Che cosa fate?"),
        ("«Chi siete?» dice.", "Bruno, come entri?"),
        ("I tubi scoppiano.", "La prossima Sfida ha +1 alla difficoltà."),
    ],
)
def test_a_question_to_the_players_or_a_rule_is_an_aside(story, aside):
    assert told(f"{story} {aside}") == (story, aside)


@pytest.mark.parametrize(
    "story",
    [
        "“And how will you be paying?”",
        '"Stop. Who are you? Speak."',
        "‘I don’t know. Do you?’",
        "— Chi siete? Che cosa volete?",
        "Was it a trap? Is it too late?",
        "You challenge him, and he turns up the Q♥.",
        "Would you? " * 50 + "No.",
    ],
)
def test_speech_and_the_narrator_s_own_wondering_are_story(story):
    assert told(story) == (story, "")


def test_what_is_left_keeps_its_formatting():
    story, aside = apart("It is **dark. What do you do?** A *bell* rings.\n\n- Are you ill?")
    assert aside == "What do you do?"
    assert story[0].spans[1:4] == (
        Span("dark. ", bold=True),
        Span("A "),
        Span("bell", italic=True),
    )
    assert story[1].spans == (Span("Are you ill?"),)
