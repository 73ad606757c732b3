"""`verify`: whether a saved game was played by the rules and the dice."""

import sys
import time
from pathlib import Path

import click
import msgspec

from hexfront.cli.output import json_flag, print_json
from hexfront.cli.play import print_summary, saved_game
from hexfront.files.plain import located
from hexfront.text.words import counted, listed

OLDER_RULES, CORRECTED = 3, 4
"""Exit statuses, beside 1 for a file that is wrong and 2 for a command that is."""


@click.command()
@saved_game
@json_flag
def verify(file: Path, json: bool) -> None:
    """Check every roll and every action of a saved game.

    --json gives a summary of the game, with `verified`, `disagreements`, `corrections` (the actions'
    numbers) and `differences` from the built-in scenario (lines of text, or null if there is no such
    scenario).
    """
    from hexfront.lab.selfplay import summarise
    from hexfront.record import verify as audit
    from hexfront.record.savefile import load
    from hexfront.scenario.differences import differences
    from hexfront.scenario.opening import built_in, find_scenario

    started = time.perf_counter()
    match = load(file)
    with located(str(file)):
        verdict = audit.verify(match)
    id = match.scenario.id
    changes = differences(match.scenario, find_scenario(id)) if id in built_in() else None
    summary = summarise(match, time.perf_counter() - started)
    if json:
        found = {"disagreements": verdict.disagreements, "corrections": verdict.corrections}
        print_json(
            msgspec.to_builtins(summary) | found | {"verified": verdict.verified, "differences": changes}
        )
    else:
        print_summary(match, summary)

    lines = []
    if changes is None:
        lines.append(f"No built-in scenario is called {id!r}, so its values were compared with none.")
    elif changes:
        lines.append(f"The game differs from the built-in {id} in {counted(len(changes), 'value')}:")
        lines += [f"  {change}" for change in changes]
    if older := verdict.disagreements:
        lines += [f"{each.text} (it was taken under revision {each.revision})" for each in older]
        lines.append(
            f"Not verified: today's rules, revision {match.rules.revision}, disagree with "
            f"{counted(len(older), 'action')}, first with action {older[0].action}. "
            "The older revision may explain that: verify the file with the hexfront that played it."
        )
    if verdict.corrections:
        lines.append(
            "Not verified: no rule can check a correction, and the position was corrected at action "
            f"{listed([str(number) for number in verdict.corrections])}."
        )
    rolls, actions = counted(verdict.rolls, "roll"), counted(verdict.rerun, "action")
    work = f"{rolls}, and {actions} run through the rules again"
    own = " by the file's own charts and ratings" * (changes != [])
    lines.append(f"Verified{own}: {work}." if verdict.verified else f"Checked: {work}.")
    click.echo("\n".join(lines), err=json)
    if not verdict.verified:
        sys.exit(OLDER_RULES if verdict.disagreements else CORRECTED)
