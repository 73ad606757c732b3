"""`chart`, `brief` and `rules`: the player aids at the command line."""

import click

from hexfront.aid.inputs import Input
from hexfront.aid.tables import Tables
from hexfront.cli.output import json_flag, print_json, print_table
from hexfront.errors import HexfrontError
from hexfront.referee import lookup
from hexfront.referee.news import news
from hexfront.referee.turns import find_turn
from hexfront.scenario.registry import find_game

_game = click.argument("game", help="A game's id, such as wacht; or a scenario folder with your charts.")


@click.command()
@_game
@click.argument("name", required=False, help="The chart. Leave it out to list them.")
@click.argument("inputs", nargs=-1, help="key=value; a key alone means yes.")
@click.option("--chances", is_flag=True, help="Leave out the die and see the odds.")
@json_flag
def chart(game: str, name: str | None, inputs: tuple[str, ...], chances: bool, json: bool) -> None:
    """Resolve a chart of a player aid, with its reasons.

    For example: hexfront chart wacht fuel status=low die=3

    --json gives `{result, reasons}`. With --chances it gives a list of `{text, ways, out_of}`, and with no
    chart a list of `{name, inputs}`.
    """
    game, tables = lookup.opened(game)
    if name is None:
        _list_charts(game, tables, json)
        return
    procedure = lookup.find_procedure(game, name, tables)
    given = lookup.with_turn_number(tables, _pairs(inputs))
    if chances:
        found = procedure.chances(tables, given)
        if json:
            print_json(found)
        else:
            for chance in found:
                click.echo(f"{chance.ways / chance.out_of:4.0%}  {chance.text}")
        return
    answer = procedure.answer(tables, given)
    if json:
        print_json(lookup.result_of(answer))
    else:
        click.echo("\n  ".join(map(str, [answer.text, *answer.reasons])))


def _pairs(words: tuple[str, ...]) -> dict[str, str]:
    given: dict[str, str] = {}
    for word in words:
        key, equals, value = word.partition("=")
        if key in given:
            raise HexfrontError(f"{key[:60]} is given twice")
        given[key] = value if equals else "yes"
    return given


def _list_charts(game: str, tables: Tables, json: bool) -> None:
    procedures = lookup.procedures_of(game, tables).values()
    if json:
        print_json(
            [{"name": each.name, "inputs": [item.name for item in each.inputs]} for each in procedures]
        )
        return
    for procedure in procedures:
        rule = tables.rulebook[procedure.rule]
        click.echo(f"{procedure.name}: {procedure.title} [{rule.id}, {rule.source}]")
        click.echo(f"  {' '.join(map(_usage, procedure.inputs))}")


def _usage(item: Input) -> str:
    value = "|".join(item.options) or ("TEXT" if item.kind == "text" else f"{item.low}..{item.high}")
    usage = item.name if item.kind == "flag" else f"{item.name}={value}"
    if item.unless:
        return f"({usage} unless {item.unless})"
    return usage if item.default is None and not item.optional else f"[{usage}]"


@click.command()
@_game
@click.argument("turn", nargs=-1, required=True, help="A number, or a date: 27, Dec 17 AM, 17-am.")
@json_flag
def brief(game: str, turn: tuple[str, ...], json: bool) -> None:
    """Say what is new on a turn, still in force, and coming.

    --json gives `{values, notes}`.
    """
    _, tables = lookup.opened(game)
    number = find_turn(tables.timeline.calendar, " ".join(turn))
    found = lookup.brief(game, number)
    if json:
        print_json(found)
        return
    click.echo(f"Turn {number}{tables.timeline.calendar.named(number, ': {}')}")
    told = news(tables, number)
    for heading, notes in (("New", told.new), ("Still in force", told.standing), ("Coming", told.coming)):
        if notes:
            click.echo("\n  ".join([f"\n{heading}", *map(str, notes)]))
    click.echo("\n  ".join(["\nValues", *(f"{key}: {_plain(value)}" for key, value in found.values.items())]))


def _plain(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {count}" for key, count in value.items())
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)


@click.command()
@_game
@json_flag
def rules(game: str, json: bool) -> None:
    """List a game's rules, each marked aid, ruling or house.

    --json gives a list of `{id, source, text}`.
    """
    id, tables = lookup.opened(game)
    box = find_game(id)
    rulebook = (box if id == game else box.fitted(tables.files)).shown_rules(
        tables.rulebook.values(), tables.files
    )
    if json:
        print_json([{"id": rule.id, "source": rule.source, "text": rule.text} for rule in rulebook])
    else:
        rows = [[rule.id, rule.source, rule.text + f" [{rule.ref}]" * bool(rule.ref)] for rule in rulebook]
        print_table(["id", "source", "text"], rows)
