"""In a note of any outline, text that is about a creature is kept, or else pointed out."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.saves.importers.samples import read

NAMES = ["Elk", "Roe", "Hen", "Newt", "Mole"]
FIGURES = [
    "",
    "AC 13, HD 2",
    "- **AC:** 13\n- **HD:** 2",
    "| AC | 13 |\n|---|---|\n| HD | 2 |",
    "```statblock\nac: 13\nhd: 2\n```",
]
SECTIONS = st.lists(st.tuples(st.integers(1, 3), st.sampled_from(FIGURES)), min_size=1, max_size=5)


def is_over_a_creature(sections):
    """Whether the first of these sections has figures, or one that is under it."""
    (level, figures), *later = sections
    end = next((at for at, (other, _) in enumerate(later) if other <= level), len(later))
    return bool(figures) or any(each for _, each in later[:end])


@settings(max_examples=100)
@given(SECTIONS.filter(lambda sections: any(figures for _, figures in sections)))
def test_no_text_about_a_creature_is_lost_in_silence(sections):
    text = "".join(
        f"{'#' * level} {name}\n\nFew have met the {name}.\n\n{figures}\n\nAll fear the {name}.\n\n"
        for name, (level, figures) in zip(NAMES, sections, strict=False)
    )
    result = read(text)
    notes = {each["name"]: each.get("notes", "") for each in result.creatures}
    for at, (name, (_, figures)) in enumerate(zip(NAMES, sections, strict=False)):
        own = [f"Few have met the {name}.", f"All fear the {name}."]
        if figures:
            assert all(sentence in notes[name] for sentence in own)
        elif is_over_a_creature(sections[at:]):
            is_kept = all(sentence in "".join(notes.values()) for sentence in own)
            assert is_kept != any(f"under `{name}`" in note for note in result.notes)
