"""A set-up saved without a group's characters."""

from dataclasses import replace
from itertools import count

from thdaw import prep, rules
from thdaw.prep.laying import laid_out
from thdaw.story.items import Portrait
from thdaw.story.writing import Writing
from thdaw.tables import creating


def test_the_next_group_gets_the_ready_characters_as_they_were_before_anyone_took_them():
    setup = prep.ready_made("winter", "it", whole=True).on_standby()
    taken, lost, *_ = (each.face for each in setup.characters)
    setup = replace(setup, portraits=(Portrait(taken, next(iter(setup.pictures))),))
    state, ids = creating.fresh("", setup, with_seats=False).state, count()
    gm = rules.Seat(state.room.gm)
    laid = laid_out(setup, gm.id, 0, lambda: f"p{next(ids)}")
    writing = Writing().after(enumerate(laid.items))
    first = writing.portraits[taken].picture
    writing = writing.after([(0, Portrait(taken, "selfie"))])
    for command in (
        rules.BringIn(taken),
        rules.BringIn(lost),
        rules.EditCharacter(taken, name="Zia Pina", concept="Tutta nostra"),
    ):
        state, _ = rules.play(state, gm, command, rules.RandomChance(1))
    gone = replace(state.characters[lost], status="lost")
    view = rules.view(replace(state, characters={**state.characters, lost: gone}), gm)

    def saved(writing):
        pictures = {first: b"as prepared", "selfie": b"a player"}
        return prep.setup_of(view, characters=False, writing=writing, picture=pictures.get)

    assert set(saved(writing).characters) == set(setup.characters)
    assert list(saved(writing).pictures.values()) == [b"as prepared"]
    assert first in replace(writing, dossiers={}).pictures_in_use()
    older = writing.after([(0, replace(writing.outsets["outset"], ready=()))])
    assert [each.standby for each in saved(older).characters] == [True] * 5
