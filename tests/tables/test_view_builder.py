from tests.support.random_play import SEATS, random_campaign
from thdaw.rules import GM, SCREEN, Seat, view
from thdaw.rules.seat.view_builder import ViewBuilder


def test_a_viewer_that_follows_a_table_shows_what_a_new_one_would():
    for seed in range(4):
        viewer = ViewBuilder()
        for turn in random_campaign(seed, 100):
            acting = [Seat(GM, face) for face in turn.after.characters][:2]
            for seat in (*SEATS, SCREEN, *acting):
                assert viewer.view(turn.after, seat) == view(turn.after, seat)
