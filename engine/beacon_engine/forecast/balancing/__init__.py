"""Building a fight to a rating, by playing other rosters of foes."""
