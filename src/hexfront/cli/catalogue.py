"""`scenarios`: what there is to play."""

import click

from hexfront.cli.output import json_flag, print_json, print_table


@click.command()
@json_flag
def scenarios(json: bool) -> None:
    """List the scenarios.

    --json gives a list of `{id, game, title, sides, turns, hexes, units}`. `turns` is the last turn, and
    `units` includes reinforcements.
    """
    from hexfront.scenario.opening import built_in, find_scenario

    rows = [
        {
            "id": scenario.id,
            "game": scenario.game.id,
            "title": scenario.title,
            "sides": scenario.sides,
            "turns": scenario.turns,
            "hexes": len(scenario.map.hexes),
            "units": len(scenario.counters),
        }
        for scenario in map(find_scenario, built_in())
    ]
    if json:
        print_json(rows)
    else:
        columns = ["id", "title", "turns", "hexes", "units"]
        print_table(columns, [[str(row[column]) for column in columns] for row in rows])
