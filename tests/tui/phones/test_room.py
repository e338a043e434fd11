"""Requests and views, in a room with no sockets."""

import pytest

from beacon_engine import Refusal
from beacon_engine.model import limits
from beacon_engine.seats import reacting
from beacon_saves.live_encounter import NotSaved
from beacon_saves.shares import Share
from beacon_tui.phones import sight
from beacon_tui.phones.room import Room
from tests.phone_support import RoomPhone, errors_logged, example_room


@pytest.fixture
def room():
    with example_room("wwn") as room:
        yield room


def attack(phone, **parts):
    return phone.request(phone.option("attack"), **{"roll": 2} | parts)


def raising(error):
    def fail(*arguments, **options):
        raise error

    return fail


def test_a_request_waits_for_the_gm(room):
    kell, rook, changes = RoomPhone(room, "Kell"), RoomPhone(room, "Rook"), []
    room.on_change = lambda: changes.append(len(room.waiting))
    nonce = attack(kell)
    (waiting,) = room.waiting
    assert (waiting.kind, room.live.revision) == ("attack", 0)
    assert waiting.words == kell.slip(nonce)["words"]
    assert waiting.words.startswith("Kell attacks")
    assert rook.look().state["requests"] == []
    assert room.take(waiting).steps[0].command.verb == "attack"
    assert (kell.look().slip(nonce)["status"], changes) == ("taken", [1, 0])


def test_none_is_applied_twice(room):
    kell = RoomPhone(room, "Kell")
    option = kell.option("attack")
    nonce = kell.request(option, roll=2)
    kell.request(option, nonce=nonce, roll=2)
    (waiting,) = room.waiting
    room.take(waiting)
    with pytest.raises(Refusal):
        room.take(waiting)
    room.live.do("undo")
    for _ in range(20):  # until it is no longer among those shown
        kell.request(option | {"id": "gone"})
    room.exit(kell.phone)
    again = RoomPhone(room, seat=kell.seat)
    again.request(option, nonce=nonce, roll=2)
    assert (room.waiting, again.slip(nonce)["status"]) == ([], "taken")


def test_nor_after_a_restart_which_forgets_what_was_asked(room):
    kell = RoomPhone(room, "Kell")
    option = kell.option("attack")
    nonce = kell.request(option, roll=2)
    room.take(room.waiting[0])
    restarted = Room(room.share)
    restarted.follow(room.live)
    again = RoomPhone(restarted, seat=kell.seat)
    again.request(option, nonce=nonce, roll=2)
    assert (restarted.waiting, again.slip(nonce)["status"]) == ([], "dropped")


def test_one_that_the_fight_has_moved_past_is_dropped_with_a_word_to_both(room):
    kell = RoomPhone(room, "Kell")
    nonce = attack(kell)
    room.live.do("next")
    slip = kell.look().slip(nonce)
    assert (slip["status"], room.waiting) == ("dropped", [])
    assert slip["why"]
    assert room.said == [f"Dropped “{slip['words']}”. {slip['why']}"]


def test_it_is_checked_again_as_it_is_taken(room):
    kell = RoomPhone(room, "Kell")
    nonce = attack(kell)
    room.live.do("next")
    with pytest.raises(Refusal, match="Dropped “Kell attacks"):
        room.take(room.waiting[0])
    assert (room.live.revision, kell.look().slip(nonce)["status"]) == (1, "dropped")


def test_a_seat_acts_and_withdraws_for_itself_only(room):
    kell, rook = RoomPhone(room, "Kell"), RoomPhone(room, "Rook")
    stolen = rook.request(kell.option("attack"), roll=2)
    assert (rook.slip(stolen)["status"], room.waiting) == ("dropped", [])
    withdrawal = {"type": "withdraw", "id": attack(kell)}
    rook.send(withdrawal)
    assert len(room.waiting) == 1
    assert kell.send(withdrawal).slip(withdrawal["id"])["status"] == "dropped"
    assert room.waiting == []


def test_a_seat_may_have_only_so_many_waiting(room):
    kell = RoomPhone(room, "Kell")
    nonces = [attack(kell) for _ in range(limits.WAITING_REQUESTS + 1)]
    assert len(room.waiting) == limits.WAITING_REQUESTS
    assert "earlier requests" in kell.slip(nonces[-1])["why"]
    room.drop(room.waiting[0])
    assert kell.look().slip(nonces[0])["why"] == "The GM dropped it."


@pytest.mark.parametrize(
    ("error", "told"),
    [(Refusal("The Lurker is in the way."), "Lurker"), (KeyError("Lurker"), "went wrong")],
)
def test_why_it_failed_is_for_the_gm_alone(room, error, told):
    kell = RoomPhone(room, "Kell")
    nonce = attack(kell)
    room.do = raising(error)
    with pytest.raises(Refusal, match=told):
        room.take(room.waiting[0])
    assert kell.look().slip(nonce)["status"] == "dropped"
    assert "Lurker" not in "".join(kell.frames)


def test_trust_lets_in_only_their_own_and_only_when_it_suits(room):
    room.trust = True
    attack(RoomPhone(room, "Kell"))
    assert (len(room.waiting), room.live.revision) == (1, 0)
    with example_room() as road:
        road.trust, road.may_go_straight_in = True, lambda: False
        mira, vex = RoomPhone(road, "Mira"), RoomPhone(road, "Vex")
        nonce = mira.request(mira.option("declare"))
        assert road.live.revision == 0
        road.may_go_straight_in = lambda: True
        road.try_waiting()
        assert road.said == [mira.look().slip(nonce)["words"] + "."]
        assert vex.slip(vex.request(vex.option("declare")))["status"] == "taken"
        assert road.live.revision == 2


def test_one_waits_while_another_question_is_open():
    with example_room() as room:
        room.trust, mira = True, RoomPhone(room, "Mira")
        assert room.live.do("attack imp1 by=Brann").question
        nonce = mira.request(mira.look().option("declare"))
        with pytest.raises(Refusal, match="A question is open"):
            room.take(room.waiting[0])
        assert (mira.look().slip(nonce)["status"], room.said) == ("waiting", [])
        room.live.do("cancel")
        assert mira.look().slip(nonce)["status"] == "taken"


def test_one_that_could_not_be_saved_waits_for_the_gm_to_try_again():
    with example_room() as room:
        mira = RoomPhone(room, "Mira")
        room.trust, room.do = True, raising(NotSaved("The disk is full."))
        nonce = mira.request(mira.option("declare"))
        room.try_waiting()
        assert (room.said, mira.slip(nonce)["status"]) == (["The disk is full."], "waiting")
        room.do = room.live.do
        room.take(room.waiting[0])
        assert room.live.revision == 1


def test_between_fights_the_last_view_stays_and_nothing_can_be_asked(room):
    kell = RoomPhone(room, "Kell")
    option, table, nonce = kell.option("attack"), kell.state["table"], attack(kell)
    room.follow(None)
    room.live.close()
    state = kell.look().state
    assert (state["away"], state["table"], state["options"]) == (True, table, [])
    assert kell.slip(nonce)["status"] == "dropped"
    assert kell.slip(kell.request(option, roll=2))["status"] == "dropped"
    assert RoomPhone(Room(Share.fresh())).state["table"] is None


def test_a_veiled_fight_shows_no_foe(room):
    room.follow(room.live, veiled=True)
    kell = RoomPhone(room, "Kell")
    assert (kell.state["options"], "Bandit" in "".join(kell.frames)) == ([], False)
    room.follow(room.live)
    assert "Bandit" in kell.look().frames[-1]


def test_the_view_is_built_once_and_never_in_the_gms_key_or_for_nobody(room, monkeypatch):
    built, build = [], sight.table_view
    monkeypatch.setattr(sight, "table_view", lambda *a, **k: built.append(1) or build(*a, **k))
    room.on_behind = lambda: built.append("woken")
    room.live.do("damage Kell 1")
    assert (list(room.catch_up()), built) == ([], [])
    room.on_behind = lambda: None
    phones = [RoomPhone(room, name) for name in ("Kell", "Rook", None)]
    counts = [len(phone.look().frames) for phone in phones]
    built.clear()
    room.live.do("damage Kell 1")
    room.live.do("damage Rook 1")
    assert built == []
    options = sum(len(phone.state["options"]) for phone in phones)
    assert len(list(room.catch_up())) >= len(phones) + options
    assert [len(phone.look().frames) - 1 for phone in phones] == counts
    assert built == [1]


def test_a_phone_that_does_not_read_is_kept_only_the_latest_state(room):
    slow = RoomPhone(room)
    for number in range(5):
        room.live.do(f"title Take {number}")
        list(room.catch_up())
    assert (len(slow.look().frames), slow.state["table"]["title"]) == (2, "Take 4")


def test_a_fault_in_a_view_or_a_callback_is_logged_once_and_passes(room, monkeypatch):
    kell = RoomPhone(room, "Kell")
    room.on_change = raising(LookupError("in the app"))
    with monkeypatch.context() as patch:
        patch.setattr(sight, "table_view", raising(ZeroDivisionError("in the view")))
        room.live.do("next")
        assert RoomPhone(room).state["table"] is kell.look().state["table"] is None
    room.live.do("next")
    assert kell.look().state["own"]["name"] == "Kell"
    assert errors_logged().count("Error: in the view") == 1
    assert "Error: in the app" in errors_logged()


def test_a_volley_is_played_again_at_most_once_in_a_piece_of_catching_up(monkeypatch):
    with example_room("beacon-road") as room:
        phones = [RoomPhone(room, name) for name in ("Brann", "Mira", "Vex")]
        for line in ("add Rat x3 hp=5 group skirmish=1", "next rat1", "attack party roll=25,25,25"):
            room.live.do(line)
        for phone in phones:
            phone.request(phone.look().option("reaction", "Resist"), roll=12)
        replays, rehearse = [0], reacting.rehearse

        def counted(*arguments):
            replays[-1] += 1
            return rehearse(*arguments)

        monkeypatch.setattr(reacting, "rehearse", counted)
        room.take(room.waiting[0])
        for _ in room.catch_up():
            replays.append(0)
        assert (max(replays), len(room.waiting)) == (1, 2)
        assert sum(replays) > 3


def test_a_change_amid_catching_up_leaves_nothing_old_on_a_phone(room):
    kell = RoomPhone(room, "Kell")
    room.live.do("damage Kell 1")
    pieces = room.catch_up()
    next(pieces), next(pieces)
    room.live.do("next")
    list(pieces)
    assert kell.look().state == RoomPhone(room, seat=kell.seat).state
