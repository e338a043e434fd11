"""Three rounds of Beacon Road's set piece, as a GM types them. Players call out their totals."""

# Each entry is the keys for something that happens at the table, and words that then show.
UNTIL_THE_SECOND_FORM = [
    ("  ", "Bellwright's turn"),
    ("2m⏎", "Mira 22 → 7"),
    ("bpr⏎", "Brann 34 → 19"),  # Protect
    ("1v⏎", "Vex 32 → 22"),
    (" a⏎", "Stoker ×3: 2 hit"),
    (" a⏎", "Ash Imp ×3: 2 hit"),
    ("bin122⏎", "Vex: 15 → 20 HP"),  # Interrupt
    (" ab⏎<down>⏎19⏎12⏎", "70 → 58"),  # an assist
    (" ab⏎18⏎10⏎", "58 → 48"),
    (" ab⏎17⏎9⏎", "48 → 39"),
    (" as1⏎16⏎9⏎", "DEAD"),
    ("  1v⏎", "Vex 20 → 1"),
    ("1m⏎", "Mira 22 → 13"),
    ("bar⏎", "11/32"),  # a late armor box
    (" a⏎", "Vex 11 → 9"),
    (" a⏎", "Vex 9 → 2"),
    (" ab⏎15⏎8⏎", "A accept"),
]
THREE_ROUNDS = [
    *UNTIL_THE_SECOND_FORM,
    ("A", "hastened · white-hot"),
    (" aa1⏎17⏎10⏎", "Ash Imp 1 10 → 0"),
    (" ab⏎6⏎", "Tock misses"),
    (" aa2⏎9⏎", "Mira misses"),
    ("  1v⏎", "DYING"),
    ("1m⏎", "Mira 13 → 1"),
    (" a⏎", "Brann 15 → 8"),
    (" a⏎", "Brann 8 → 6"),
    (" a⏎", "Gutter Hound ×2: 2 hit"),
    (" ab⏎17⏎11⏎", "31 → 20"),
    ("  ab⏎21⏎12⏎", "20 → 8"),
    (" ag1⏎14⏎5⏎", "9 → 4"),
    (" ", "Gantry is full: damage all 2d6 kinetic?"),
]
