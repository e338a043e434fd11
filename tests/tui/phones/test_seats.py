"""Seats, in a room with no sockets."""

import pytest

from beacon_engine import Refusal
from beacon_engine.model import limits
from beacon_saves import places
from beacon_saves.shares import Share, share_of
from beacon_tui.phones.messages import Claim, Close, Hello, ShutOut
from beacon_tui.phones.room import Room
from tests.phone_support import RoomPhone, example_room, request_for


@pytest.fixture
def room():
    with example_room() as room:
        yield room


def test_a_seat_counts_once_the_gm_confirms_it(room):
    option = RoomPhone(room, "Vex").option("declare")
    mira = RoomPhone(room).claim("Mira").claim("Mira")
    (claim,) = room.waiting
    assert (claim.kind, claim.words) == ("seat", "A phone asks to sit as Mira")
    assert (mira.status, mira.state["own"], mira.state["options"]) == ("asked", None, [])
    mira.send(request_for(option))
    assert room.waiting == [claim]
    room.take(claim)
    assert (mira.look().status, mira.state["own"]["name"]) == ("seated", "Mira")
    assert mira.state["taken"] == [mira.character("Mira"), mira.character("Vex")]


def test_a_claim_can_be_refused_and_made_again(room):
    mira = RoomPhone(room).claim("Mira")
    room.drop(room.waiting[0])
    assert (mira.look().status, room.seats) == ("refused", [])
    assert mira.claim("Mira").status == "asked"


def test_a_claim_that_was_changed_cannot_be_confirmed_by_mistake(room):
    phone = RoomPhone(room).claim("Mira")
    (seen,) = room.waiting
    phone.claim("Vex")
    with pytest.raises(Refusal, match="no longer waiting"):
        room.take(seen)
    assert [each.words for each in room.waiting] == ["A phone asks to sit as Vex"]


def test_only_a_known_pc_can_be_claimed(room):
    room.live.do("add Spy pc secret hp=5")
    phone = RoomPhone(room)
    for key, who in room.live.history.encounter.combatants.items():
        room.hear(phone.phone, Claim(key))
        if who.name in ("Spy", "Imp 1"):
            room.hear(phone.phone, Claim(room._alias(key)))
    assert (room.waiting, phone.look().status) == ([], "none")


def test_the_gm_decides_on_a_second_claim_and_the_old_phone_loses_the_seat(room):
    old = RoomPhone(room, "Mira")
    old.request(old.option("declare"))
    new = RoomPhone(room).claim("Mira")
    assert room.waiting[-1].words == "Another phone asks for Mira's seat, which is taken"
    assert old.look().status == "seated"
    room.take(room.waiting[-1])
    assert (old.look().status, new.look().status, room.waiting) == ("revoked", "seated", [])


def test_a_revoked_seat_can_only_watch(room):
    mira = RoomPhone(room, "Mira")
    option = mira.option("declare")
    mira.request(option)
    room.revoke(room.seats[0])
    mira.request(option)
    assert (mira.status, mira.state["own"], room.waiting) == ("revoked", None, [])
    assert mira.state["table"]["order"]
    assert RoomPhone(room, seat=mira.seat).status == "revoked"


def test_two_tabs_share_a_seat(room):
    one = RoomPhone(room, "Mira")
    two = RoomPhone(room, seat=one.seat)
    nonce = one.request(one.option("declare"))
    assert two.look().slip(nonce)["status"] == "waiting"
    room.exit(one.phone)
    assert room.seats[0].connected
    three = RoomPhone(room, seat=one.seat).send({"type": "leave"})
    assert (two.look().status, three.status, room.seats, room.waiting) == ("none", "none", [], [])


def test_a_seat_outlasts_a_restart_and_its_key_is_never_stored(room):
    first = Room(share_of(room.live))
    first.follow(room.live)
    mira = RoomPhone(first, "Mira")
    second = Room(share_of(room.live))
    second.follow(room.live)
    assert [(seat.name, seat.connected) for seat in second.seats] == [("Mira", False)]
    assert RoomPhone(second, seat=mira.seat).status == "seated"
    assert RoomPhone(second, seat=second.seats[0].digest).status == "revoked"
    (stored,) = places.shares_folder().glob("*.json")
    assert mira.seat not in stored.read_text(encoding="utf-8")


def test_a_revoking_that_cannot_be_saved_still_holds_and_the_gm_is_told(room, monkeypatch):
    def full(share):
        raise Refusal("The disk is full.")

    mira = RoomPhone(room, "Mira")
    monkeypatch.setattr(Share, "save", full)
    room.revoke(room.seats[0])
    assert mira.look().status == "revoked"
    assert room.said[-1].endswith("only until the app is closed. The disk is full.")


def test_a_character_who_is_not_in_the_fight_is_absent(room):
    mira = RoomPhone(room, "Mira")
    room.live.do("remove Mira")
    assert (mira.look().state["seat"], mira.state["own"]) == (
        {"status": "absent", "name": "Mira"},
        None,
    )
    room.live.do("undo")
    assert mira.look().status == "seated"


def test_a_seat_is_not_told_its_characters_secret_name(room):
    mira = RoomPhone(room, "Mira")
    room.live.do("set Mira name=Changeling secret=yes")
    room.share.recognise(room.live)
    assert mira.look().state["seat"] == {"status": "absent", "name": "Mira"}
    assert "Changeling" not in "".join(mira.frames)


def test_claims_are_capped_and_those_of_phones_that_have_gone_make_way(room):
    phones = [RoomPhone(room).claim("Vex") for _ in range(limits.WAITING_CLAIMS + 1)]
    assert (len(room.waiting), phones[-1].status) == (limits.WAITING_CLAIMS, "refused")
    room.exit(phones[3].phone)
    assert phones[-1].claim("Mira").status == "asked"
    assert len(room.waiting) == limits.WAITING_CLAIMS


def test_a_new_link_shuts_everyone_out(room):
    mira, old_key = RoomPhone(room, "Mira"), room.share.key
    RoomPhone(room).claim("Vex")
    room.renew()
    assert (mira.phone.closed, room.phones, room.seats, room.waiting) == (4401, 0, [], [])
    assert mira.claim("Vex").phone.next_frame() is None
    assert room.waiting == []
    with pytest.raises(ShutOut) as shut_out:
        room.enter(Hello(old_key, mira.seat))
    assert shut_out.value.code == Close.WRONG_KEY


def test_without_seating_nothing_can_be_changed(room):
    mira = RoomPhone(room, "Mira")
    gallery = Room(room.share, seating=False)
    gallery.trust = True
    gallery.follow(room.live)
    phone = RoomPhone(gallery, seat=mira.seat).claim("Vex")
    phone.send(request_for(mira.option("declare"))).send({"type": "leave"})
    assert (phone.status, phone.state["seating"], phone.state["own"]) == ("none", False, None)
    assert (gallery.waiting, room.live.revision, len(room.seats)) == ([], 0, 1)
    assert len(phone.frames) == 1
