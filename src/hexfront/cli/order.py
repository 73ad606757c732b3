"""`order`: commanding a saved game's formations through the staff."""

from pathlib import Path
from typing import Any

import click

from hexfront.cli.output import PATH, check_place, json_flag, print_json
from hexfront.errors import HexfrontError


@click.command()
@click.argument("source", help="A saved game, which is changed in place; or a scenario, to start one.")
@click.argument("orders", nargs=-1, help='Such as "18-vg attack Schönberg > St Vith, at all costs".')
@click.option("--hand-over", multiple=True, metavar="NAME", help="A formation, or a side, for the staff.")
@click.option("--take-back", multiple=True, metavar="NAME", help="One that you play yourself.")
@click.option("--send", type=(str, str), multiple=True, metavar="UNIT HEX", help="Change a unit's move.")
@click.option("--spare", multiple=True, metavar="HEX", help="Call off the attack on a hex.")
@click.option("--go", is_flag=True, help="Let the staff play until its next plan, or a decision of yours.")
@click.option("--seed", type=int, help="For a new game: makes it repeatable.")
@click.option("--save", type=PATH, help="Write the game to this file instead.")
@json_flag
def order(
    source: str,
    orders: tuple[str, ...],
    hand_over: tuple[str, ...],
    take_back: tuple[str, ...],
    send: tuple[tuple[str, str], ...],
    spare: tuple[str, ...],
    go: bool,
    seed: int | None,
    save: Path | None,
    json: bool,
) -> None:
    """Give orders to formations, and show the staff's plan for the side to act.

    --json gives `{turn, to_act, actions, orders, moves, attacks, notices}`.
    """
    from hexfront.api.game import load, new_game
    from hexfront.scenario.folder import is_scenario
    from hexfront.scenario.opening import built_in

    path = Path(source)
    is_new = source in built_in() or is_scenario(path) or not (path.suffix or path.exists())
    if seed is not None and not is_new:
        raise HexfrontError("A saved game has its dice already: --seed is for a new one")
    check_place(save)
    game = new_game(source, seed) if is_new else load(path)
    if is_new and not save:
        raise HexfrontError("A new game needs a file to be kept in: add --save FILE")
    for name in hand_over:
        game.hand_over(name)
    for text in orders:
        game.order(text)
    for name in take_back:
        game.take_back(name)
    if send or spare:
        game.change_plan(send=dict(send), spare=spare)
    taken = game.go() if go else 0
    if save or orders or hand_over or take_back or send or spare or taken:
        game.save(save or path)

    side = game.to_act
    plan = game.plan(side) if side else {"moves": [], "attacks": [], "notices": []}
    found = {"turn": game.turn, "to_act": side, "actions": taken, "orders": game.orders(side) if side else []}
    if json:
        print_json(found | plan)
    else:
        click.echo("\n".join(_lines(game, found["orders"], plan)))


def _lines(game: Any, orders: Any, plan: dict[str, Any]) -> list[str]:
    if game.result:
        return [game.result.reason]
    prompt = game.view(game.to_act)["decision"]["prompt"]
    parts = {
        "Orders": orders,
        "Reports": [notice["text"] for notice in plan["notices"]],
        "Moves": [f"{move['unit']}: {' > '.join(move['path'])}" for move in plan["moves"]],
        "Attacks": [
            f"{each['target']} at {each['odds']} ({each['chance']:.0%}) with {', '.join(each['attackers'])}"
            for each in plan["attacks"]
        ],
    }
    name = game.turn_name and f" ({game.turn_name})"
    lines = [f"Turn {game.turn}{name}, {game.to_act} to act. {prompt}"]
    for heading, part in parts.items():
        lines += [f"{heading}:", *(f"  {line}" for line in part)] if part else []
    return lines
