"""Committing and reclaiming Effort by hand."""

from collections.abc import Sequence

from attrs import evolve

from beacon_engine.language.declare import Verbs
from beacon_engine.language.kinds import WHO, named, number, one_of, optional
from beacon_engine.model.errors import Refusal
from beacon_engine.rules import counters

from ..book.classes import character_classes, title_of
from ..rules import effort as pools
from ..stats import Combatant, Commitment, Span, Table

VERBS = Verbs()
_SPANS = {
    "scene": "returns at `finish`",
    "day": "returns at `rest`",
    "duration": "returns when reclaimed",
    "end": "the scene is over, and its Effort returns",
    "reclaim": "take back what is committed for a duration",
}
_OF_A_CLASS: dict[str, Span] = {"scene": "scene", "day": "day", "duration": "held"}


@VERBS.declare(
    "effort",
    "Tie up Effort (scene, day or duration), or reclaim it",
    WHO,
    optional(
        "span", one_of("way to commit Effort", _SPANS), "scene, day, duration, reclaim or end"
    ),
    optional("points", number(1, 99), "1 if left out"),
    named(
        "pool", one_of("class", lambda scope: list(character_classes())), "which class's, of two"
    ),
)
def effort(
    table: Table, who: Sequence[Combatant], span: str = "scene", points: int = 1, pool: str = ""
) -> None:
    for each in who:
        counter = _pool_of(each, pool, span == "reclaim")
        if span == "end":
            _end_scene(table, each)
        elif counter == pools.CLASSLESS and span == "reclaim":
            _reclaim(table, each, points)
        elif counter == pools.CLASSLESS:
            _commit(table, each, span, points)
        elif span == "reclaim":
            _reclaim_for_class(table, each, counter, points)
        else:
            for _ in range(points):
                if not pools.commit(table, each, counter, _OF_A_CLASS[span]):
                    break


def _end_scene(table: Table, who: Combatant) -> None:
    """For a scene that is no fight, and so has no `finish`."""
    table.tell(who, f"The scene ends for {who}.")
    pools.end_scene(table, who)
    lasting = tuple(span for span in who.stats.committed if span != "scene")
    who.stats = evolve(who.stats, committed=lasting)


def _pool_of(who: Combatant, named_class: str, reclaiming: bool) -> str:
    """Effort given as a number comes first, unless a class is named."""
    if named_class:
        if not counters.counter_of(who, f"{named_class}-effort"):
            raise Refusal(f"{who} has no {title_of(named_class)} Effort.")
        return f"{named_class}-effort"
    if who.stats.sheet.max_effort:
        return pools.CLASSLESS
    if reclaiming and who.stats.commitments:
        return min(who.stats.commitments, key=pools.soonest).pool
    return pools.pool_for(who, who.stats.sheet.classes)


def _commit(table: Table, who: Combatant, span: str, points: int) -> None:
    stats = who.stats
    if points > stats.effort:
        table.warn(f"{who} has {stats.effort or 'no'} Effort left to commit.")
    who.stats = evolve(who.stats, committed=(*stats.committed, *[span] * min(points, stats.effort)))
    table.tell(who, f"{who} commits Effort for the {span}: {stats.effort} → {who.stats.effort}.")


def _reclaim(table: Table, who: Combatant, points: int) -> None:
    stats = who.stats
    if not stats.committed:
        raise Refusal(f"{who} has no Effort committed, so there is none to reclaim.")
    held = sorted(stats.committed, key=("duration", "scene", "day").index)
    if early := [span for span in held[:points] if span != "duration"]:
        table.warn(f"Effort committed for the {early[0]} should not return so soon.")
    for point in pools.unpaid(who, held[points:]):
        _take_back(table, who, point)
    who.stats = evolve(who.stats, committed=tuple(held[points:]))
    table.tell(who, f"{who} reclaims Effort: {stats.effort} → {who.stats.effort}.")


def _reclaim_for_class(table: Table, who: Combatant, pool: str, points: int) -> None:
    own = sorted((each for each in who.stats.commitments if each.pool == pool), key=pools.soonest)
    if not own:
        raise Refusal(f"{who} has no Effort committed, so there is none to reclaim.")
    if early := [point.span for point in own[:points] if point.span != "held"]:
        table.warn(f"Effort committed for the {early[0]} should not return so soon.")
    for point in own[:points]:
        _take_back(table, who, point)


def _take_back(table: Table, who: Combatant, point: Commitment) -> None:
    from ..rules.magic.using import release  # a fight without magic never needs it

    if point.span == "held" and point.art:
        release(table, who, point.art)
    else:
        pools.give_back(table, who, [point])
