"""The page is told only of what is in play, and in words."""

import pytest

from hexfront.engine.match import Match
from hexfront.engine.scenario import find_scenario
from hexfront.games.ardennes.rules.display import panels
from hexfront.server.play.terrain_chart import terrain_chart
from tests.server.seat import Seat, start


@pytest.mark.parametrize("options", [(), ("weather",)])
def test_the_sequence_has_a_weather_step_only_with_that_option(client, options):
    game = start(client, "german", scenario="ardennes-january", options=options)
    steps = [stop["name"] for stop in Seat(client, game, "german").scene["sequence"]]
    assert ("Weather" in steps) == bool(options)


@pytest.mark.parametrize(("scenario", "has_150th"), [("ardennes", True), ("ardennes-st-vith", False)])
def test_the_brief_leaves_out_rules_for_units_that_are_not_there(scenario, has_150th):
    brief = panels(Match.start(find_scenario(scenario), 1).position)[0]
    rules = {row.value for row in brief.rows}
    assert ("A18" in rules, "A40" in rules) == (has_150th, True)


@pytest.mark.parametrize(
    ("scenario", "side", "kept", "absent"),
    [
        ("konigsberg-gumbinnen", "soviet", "opening barrage", "2nd Belorussian"),
        ("ardennes-st-vith", "german", "Surprise", "150th Panzer"),
    ],
)
def test_so_does_the_logs_news(client, scenario, side, kept, absent):
    news = str(Seat(client, start(client, side, scenario=scenario), side).log[0]["reasons"])
    assert (kept in news, absent in news) == (True, False)


def test_wachts_special_units_are_news_only_where_they_play():
    for scenario, plays in (("wacht", True), ("wacht-skyline", False)):
        match = Match.start(find_scenario(scenario), 1)
        special = [dated for dated in match.scenario.timeline.dated if dated.rule in ("W41", "W54")]
        assert {match.rules.shows.concerns(match.position, d.rule, d.text) for d in special} == {plays}


def test_frozen_costs_are_given_in_words():
    chart = terrain_chart(find_scenario("ardennes-st-vith"))
    movement = {line.word: line.movement for line in chart["hex"] + chart["hexside"]}
    assert movement["clear"] == "foot 1, mech 2 (frozen: 1)"
    assert movement["rough"] == "foot 1½, mech 3 (frozen: foot 1, mech 2)"
    assert movement["minor-river"] == "no crossing for mech; +1 unless bridged"
