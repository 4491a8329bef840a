from thdaw.web.collector import Collector


def test_a_quiet_server_collects_nothing_and_a_busy_one_its_young_at_every_look():
    collected = []
    collector = Collector(collected.append)
    assert [collector.look(now, now / 10_000) for now in range(0, 100, 2)] == [False] * 50
    assert [collector.look(now, now / 10) for now in range(100, 110)] == [True] * 10
    assert collected == [1] * 10


def test_little_work_adds_up_and_the_old_are_collected_every_five_minutes():
    collected = []
    collector = Collector(collected.append)
    for now in range(0, 1000, 2):
        collector.look(now, now / 1000)
    assert collected.count(2) == 3 and 25 < collected.count(1) < 35
