"""No one device can keep the others out."""

from beacon_tui.phones.lobby import STRANGERS, Lobby, Ration


def test_a_ration_comes_back_with_time_but_only_so_far():
    now = [0.0]
    ration = Ration(3, 2, clock=lambda: now[0])
    assert [ration.allows() for _ in range(4)] == [True, True, True, False]
    now[0] = 0.5
    assert [ration.allows(), ration.allows()] == [True, False]
    now[0] = 100
    assert [ration.allows(4), ration.allows(3)] == [False, True]


def test_a_flood_pushes_out_only_its_own():
    lobby = Lobby()
    assert lobby.enter("early", "one phone") is None
    gone = [lobby.enter(number, "flooder") for number in range(2_000)]
    assert gone[STRANGERS - 2 : STRANGERS + 1] == [None, 0, 1]
    assert sum(number == unwanted for number, unwanted in enumerate(gone)) > 1_000  # turned away
    assert isinstance(lobby.enter("late", "another phone"), int)
    assert {"early", "late"} <= set(lobby)
    assert len(list(lobby)) == STRANGERS
