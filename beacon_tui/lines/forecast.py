"""A forecast in words and bars."""

from beacon_engine.dice.odds import percent
from beacon_engine.forecast.fights import ROUND_LIMIT
from beacon_engine.forecast.results import Forecast
from beacon_engine.model.views import Line, Span, dim, line, meter
from beacon_engine.rules.combatant import names
from beacon_engine.rules.table import Table

_RATINGS = {"easy": "good", "fair": "good", "hard": "warn", "stalemate": "warn"}
_MOST_BARS = 8


def rating(forecast: Forecast) -> Span:
    return Span(forecast.rating, f"{_RATINGS.get(forecast.rating, 'bad')} strong")


def forecast_lines(table: Table[object], forecast: Forecast) -> list[Line]:
    def chance(title: str, count: int, tone: str) -> Line:
        figure = f" {percent(forecast.share(count)):>4} "
        return line(
            f"{title:16}",
            meter(count, forecast.fights, 20, tone),
            figure,
            dim(f"± {forecast.margin(count):.1%}"),
        )

    lines = [
        line(f"{'Rating':16}", rating(forecast), dim(f"  from {forecast.fights:,} fights")),
        chance("Party wins", forecast.party_wins, "good"),
        chance("A PC goes down", forecast.pc_down, "warn"),
        chance("A PC dies", forecast.pc_dead, "bad"),
    ]
    if forecast.unfinished:
        lines.append(
            line(
                chance("Never ends", forecast.unfinished, "warn"),
                dim(f"  stopped at {ROUND_LIMIT} rounds"),
            )
        )
    if fallen := [who for who in table.everyone if who.pc and table.rules.state(who) != "up"]:
        lines.append(
            line(f"{'Already down':16}", Span(names(fallen), "bad"), dim("  not counted above"))
        )
    at_risk = sorted(forecast.downs.items(), key=lambda pair: (-pair[1], pair[0]))[:3]
    risks = ", ".join(f"{table.combatants[key]} {percent(forecast.share(n))}" for key, n in at_risk)
    lines += [
        line(f"{'Most at risk':16}", risks or "nobody"),
        (),
        line(f"{'Length':16}{forecast.rounds:.1f} rounds on average"),
    ]
    return lines + _histogram(forecast)


def _histogram(forecast: Forecast) -> list[Line]:
    shortest, longest = min(forecast.lengths, default=1), max(forecast.lengths, default=0)
    step = (longest - shortest) // _MOST_BARS + 1
    bars = {
        str(low) if step == 1 else f"{low}-{low + step - 1}": sum(
            forecast.lengths[low + n] for n in range(step)
        )
        for low in range(shortest, longest + 1, step or 1)
    }
    return [
        line(
            dim(f"{rounds:>14}  "),
            meter(count, max(bars.values()), 20, "accent"),
            f" {percent(forecast.share(count)):>4}",
        )
        for rounds, count in bars.items()
    ]
