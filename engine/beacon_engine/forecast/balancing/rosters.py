"""A roster of foes as a count of each kind, and ladders of rosters from easier to harder."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from .kinds import Kind

Roster: TypeAlias = frozenset[tuple[Kind, int]]
Ladder: TypeAlias = list[Roster]

_MOST_FOES = 24  # or twice as many as there are


def roster(counts: Mapping[Kind, int]) -> Roster:
    return frozenset((kind, count) for kind, count in counts.items() if count)


def as_it_stands(kinds: Sequence[Kind]) -> Roster:
    return roster({kind: len(kind.members) for kind in kinds})


def with_count(foes: Roster, kind: Kind, count: int) -> Roster:
    return roster({**dict(foes), kind: count})


def count_of(foes: Roster, kind: Kind) -> int:
    return dict(foes).get(kind, 0)


def heads(foes: Roster) -> int:
    return sum(count for _, count in foes)


def weight(foes: Roster) -> int:
    """A rough guess at their strength, good only for choosing what to play first."""
    return sum(kind.size * count for kind, count in foes)


def is_within(foes: Roster, others: Roster) -> bool:
    return all(count <= count_of(others, kind) for kind, count in foes)


def most_foes(kinds: Sequence[Kind]) -> int:
    return max(_MOST_FOES, 2 * heads(as_it_stands(kinds)))


def in_order(foes: Roster, present: Sequence[Kind]) -> list[tuple[Kind, int]]:
    """The kinds that are present, even at 0, and then the newcomers."""
    newcomers = sorted((kind for kind, _ in foes if not kind.members), key=lambda kind: kind.name)
    return [(kind, count_of(foes, kind)) for kind in (*present, *newcomers)]


def commands_for(foes: Roster, present: Sequence[Kind]) -> list[str]:
    counts = in_order(foes, present)
    adds = [kind.add(more) for kind, count in counts if (more := count - len(kind.members)) > 0]
    removes = [",".join(kind.members[count:]) for kind, count in counts if kind.members[count:]]
    return [*adds, *(f"remove {who}" for who in removes)]


def upheaval(foes: Roster, present: Sequence[Kind]) -> int:
    """0 for other counts, 1 with newcomers, 2 if a kind is gone, and 3 if a boss is."""
    gone = [kind for kind in present if not count_of(foes, kind)]
    if gone:
        return 3 if any(kind.is_boss for kind in gone) else 2
    return int(any(not kind.members for kind, _ in foes))


def growing(kinds: Sequence[Kind]) -> list[Kind]:
    """Those that there can be more of. A boss is among them only if nobody else is."""
    able = [kind for kind in kinds if kind.fields is not None]
    return [kind for kind in able if not kind.is_boss] or able


def in_proportion(kinds: Sequence[Kind], with_boss: bool = True) -> Ladder:
    """One foe a rung, from those who must stay, through the roster as it stands, to the most."""
    kinds = [kind for kind in kinds if with_boss or kind.pinned or not kind.is_boss]
    counts = {kind: max(kind.pinned, int(kind.is_boss)) for kind in kinds}
    ladder, more = [roster(counts)], growing(kinds)
    while sum(counts.values()) < most_foes(kinds):
        if not (short := [kind for kind in kinds if counts[kind] < len(kind.members)] or more):
            break
        counts[min(short, key=lambda kind: (counts[kind] / len(kind.members), kind.size))] += 1
        ladder.append(roster(counts))
    return ladder


def of_one_kind(foes: Roster, kind: Kind, present: Sequence[Kind]) -> Ladder:
    """Every count of one kind, with the others as they are in `foes`."""
    room = most_foes(present) - heads(with_count(foes, kind, 0))
    most = len(kind.members) if kind.fields is None else max(room, len(kind.members))
    return [with_count(foes, kind, count) for count in range(max(1, kind.pinned), most + 1)]


def neighbours(foes: Roster, present: Sequence[Kind]) -> list[Roster]:
    """With one foe more, one fewer, or one in place of another. Bosses stay as they are."""
    kinds = [kind for kind, _ in in_order(foes, present) if not kind.is_boss]
    spare = [kind for kind in kinds if count_of(foes, kind) > kind.pinned]
    fewer = [with_count(foes, kind, count_of(foes, kind) - 1) for kind in spare]
    more = [
        with_count(each, kind, count + 1)
        for each in (foes, *fewer)
        for kind in kinds
        if (count := count_of(each, kind)) < len(kind.members) or kind.fields is not None
    ]
    return [each for each in dict.fromkeys([*fewer, *more]) if each and each != foes]
