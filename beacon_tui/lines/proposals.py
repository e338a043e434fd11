"""A proposed roster in words."""

from beacon_engine.dice.odds import percent
from beacon_engine.forecast.balancing.proposals import Foes, Proposal
from beacon_engine.model.views import Line, Span, dim, joined, line


def _foes(foes: Foes) -> Line:
    name = foes.name + (f" (round {foes.wave})" if foes.wave else "")
    if foes.after == foes.before:
        return [dim(f"{name} ×{foes.after}")]
    if not foes.after:
        return [Span(f"no {name}", "bad")]
    was = f"was {foes.before}" if foes.before else "new"
    return line(Span(f"{name} ×{foes.after}", "strong"), Span(f" {was}", "accent"))


def roster_line(proposal: Proposal) -> Line:
    """The changes first."""
    return joined(map(_foes, sorted(proposal.foes, key=lambda f: f.after == f.before)), " · ")


def odds_line(proposal: Proposal) -> Line:
    forecast = proposal.forecast
    counts = {"party wins": forecast.party_wins, "a PC down": forecast.pc_down}
    counts["a PC dies"] = forecast.pc_dead
    odds = [line(dim(f"{words} "), percent(forecast.share(n))) for words, n in counts.items()]
    return joined([*odds, line(f"{forecast.rounds:.1f}", dim(" rounds"))], " · ")


def verdict(proposal: Proposal) -> str:
    edge = "" if proposal.is_sure else ", but near the edge"
    return f"{proposal.forecast.rating} in {proposal.forecast.fights} fresh fights{edge}"
