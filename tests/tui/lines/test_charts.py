"""The small charts, and their shapes in ASCII."""

from collections import Counter

from beacon_engine.dice.odds import percent
from beacon_engine.forecast.costs import Cost
from beacon_engine.forecast.results import Forecast
from beacon_engine.model.views import text_of
from beacon_tui.lines.charts import columns, whisker
from beacon_tui.lines.forecast import costs, other_costs
from beacon_tui.styles.ascii import ASCII


def drawn(*lines):
    return [text_of(each).translate(ASCII) for each in lines]


def test_a_whisker_marks_the_usual_range_and_its_middle():
    assert drawn(whisker(20, 40, 70, 100, 11, "")) == ["..--*---..."]
    assert drawn(whisker(0, 0, 0, 0, 4, ""), whisker(9, 9, 9, 5, 4, "")) == ["*...", "...*"]


def test_columns_keep_a_gap_and_a_rare_value_in_sight():
    assert drawn(*columns({2: 100, 3: 50, 5: 1}, 8, 2)) == ["#", "# #   _", "2 3 4 5"]


def test_many_values_share_columns_and_fit_the_width():
    *bars, axis = drawn(*columns(dict.fromkeys(range(1, 51), 1), 30, 1))
    assert axis.split() == [str(n) for n in range(1, 51, 5)]
    assert bars == [" ".join(["##"] * 10)]


def test_health_leads_the_costs_and_those_without_a_row_are_still_told():
    spent = {"HP": (100, 5), "MP": (10, 1), "Stress": (10, 8), "Boxes": (4, 0)}
    forecast = Forecast(1, costs={k: Cost(most, Counter([n])) for k, (most, n) in spent.items()})
    assert [row.split()[0] for row in drawn(*costs(forecast, 36, 2).lines)] == ["HP", "Stress"]
    assert drawn(*other_costs(forecast, 2)) == ["Also spent: MP 1 of 10."]


def test_five_fights_in_a_thousand_are_not_none():
    assert percent(5 / 1000) == "<1%"
