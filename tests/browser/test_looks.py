"""Every page can be read and tapped, in every game, whatever the names and however many."""

from pathlib import Path

import pytest

from beacon_engine import GAMES
from tests.tools.browser import TV, expect

AUDIT = Path(__file__).with_name("audit.js").read_text("utf-8")
MARKUP = "<img src=x onerror=alert(1)><b>Bo</b>&amp;"
LONG = "W" * 80


def check(device):
    for scheme in ("light", "dark"):
        device.page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        assert device.page.evaluate(AUDIT) == [], scheme


def check_every_tab(phone):
    for tab in ("Character", "Log", "Fight"):
        phone.turn_to(tab)
        check(phone)


@pytest.mark.parametrize("game", GAMES)
def test_a_turn_in_every_game(host, device):
    phone, tv = device(host.server.link), device(host.server.link, TV)
    phone.sees("Who are you?")
    check(phone)
    name = phone.dock.locator(".option").first.inner_text()
    host.seat(phone, name)
    check_every_tab(phone)
    host.do(f"turn {name}")
    phone.sees("Your turn")
    phone.dock.locator(".to-attack").first.click()
    check(phone)
    phone.tap("Send")
    phone.sees("Waiting for the GM")
    check(phone)
    tv.sees(f"{name}'s turn")
    check(tv)
    host.call(host.server.stop)
    phone.sees("stopped sharing")
    check(phone)


def test_landmarks_tabs_and_pips_are_named(mira):
    expect(mira.page.locator("body")).to_match_aria_snapshot("""
      - banner:
        - heading "Your turn" [level=1]
        - button "Sound on"
        - paragraph:
          - img "1 of 1"
      - tablist "Pages":
        - tab "Fight" [selected]
        - tab "Character"
        - tab "Log"
      - main:
        - tabpanel "Fight":
          - list "Clocks":
            - listitem:
              - img "0 of 6"
          - heading /Rash ?, now/ [level=2]
      - complementary "Your seat and actions"
    """)
    mira.page.get_by_role("tab", name="Fight").press("ArrowLeft")
    expect(mira.page.get_by_role("tab", name="Log", selected=True)).to_be_focused()


def test_names_stay_text_and_long_ones_fit(host, device, mira):
    host.do(f"set Mira name={LONG}", f'set imp1 name="{MARKUP}"', f"set imp2 name={'M' * 80}")
    host.do(f'clock "{MARKUP}" 12', f'damage "{MARKUP}" 1', f"damage {LONG} 1")
    tv = device(host.server.link, TV)
    for each in (mira, tv):
        each.sees(MARKUP)
        expect(each.page.locator("#log")).to_contain_text(f"{LONG} takes")
    check(tv)
    check_every_tab(mira)
    mira.tap("Spark")
    mira.form.get_by_text(MARKUP).click()
    check(mira)
    mira.tap("Send")
    expect(mira.dock).to_contain_text(f"{LONG} attacks {MARKUP}")
    check(mira)
    assert mira.page.locator("img").count() == tv.page.locator("img").count() == 0


def test_two_hundred_combatants(host, device, mira):
    host.do("add Rat count=96 hp=1", "add Bat count=96 hp=1")
    expect(mira.page.locator(".row")).to_have_count(200)
    mira.tap("Spark")
    mira.form.get_by_text("Bat 96").click()
    check(mira)
    expect(mira.button("Send")).to_be_in_viewport(ratio=0.99)

    tv = device(host.server.link, TV)
    host.do('turn "Bat 90"')
    tv.sees("Bat 90's turn")
    for name in ("Bat 90", "Brann", "Mira", "Vex", "Tock"):
        expect(tv.page.locator(".row", has_text=name)).to_be_in_viewport(ratio=0.99)
    left_out = int(tv.page.locator(".more").inner_text().split()[1])
    assert tv.page.locator(".row").count() + left_out == 200
    check(tv)


def test_a_wide_screen_is_a_tv_until_it_takes_a_seat(host, device):
    laptop = device(host.server.link, {"viewport": {"width": 1280, "height": 720}})
    expect(laptop.page.get_by_role("region", name="Log")).to_be_visible()
    check(laptop)
    laptop.tap("Take a seat")
    host.seat(laptop, "Vex")
    check_every_tab(laptop)
