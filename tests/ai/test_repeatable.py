"""An answer rests on the game so far, as the side knows it, and on nothing else."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from hexfront.ai import plan, search
from hexfront.ai.loading import running
from hexfront.ai.player import Computer, desk_for
from hexfront.engine.match import Match
from hexfront.engine.seat import Seat
from hexfront.lab.selfplay import play_out
from hexfront.mechanics.combat.advance import Advance
from hexfront.mechanics.combat.retreat import Retreat
from hexfront.mechanics.movement.routes import SPENT
from hexfront.record import savefile
from hexfront.scenario.opening import find_scenario
from tests.games.konigsberg.kit import attack, draw, fighting, german, hq, soviet, table

LESSON = "konigsberg-gumbinnen"


def test_a_seed_repeats_a_game_whatever_else_is_being_played():
    alone = play_out(Match.start(find_scenario(LESSON), 2), [Computer(), Computer()])
    games = {Match.start(find_scenario(LESSON), seed): Computer() for seed in (2, 3)}
    while any(match.to_act for match in games):
        for match, general in games.items():
            if match.to_act:
                match.apply(general.choose(Seat(match)))
    assert next(iter(games)).state.digest() == alone.digest


@pytest.mark.parametrize(
    ("id", "options", "actions", "every"),
    [
        (LESSON, [], 150, 7),
        (LESSON, ["fog"], 150, 11),
        ("ardennes-st-vith", [], 200, 13),
        ("wacht-skyline", [], 450, 29),
    ],
)
def test_a_reopened_game_goes_on_as_it_would_have(id, options, actions, every):
    """At the first decision of each kind, and others at intervals. The new player has a new model too."""
    match, general, kinds = Match.start(find_scenario(id), 2, options), Computer(), set()
    while match.to_act and match.number < actions:
        action = general.choose(Seat(match))
        if match.decision.kind() not in kinds or match.number % every == 0:
            kinds.add(match.decision.kind())
            opened = savefile.loads(savefile.dumps(match))
            with ThreadPoolExecutor(1) as another_thread:
                assert another_thread.submit(Computer().choose, Seat(opened)).result() == action
        match.apply(action)
    assert len(kinds) > 6


@pytest.mark.parametrize(
    ("id", "options", "actions", "every"),
    [(LESSON, ["fog"], 200, 3), ("ardennes-st-vith", [], 300, 7), ("wacht-skyline", [], 900, 17)],
)
def test_greedy_goes_by_the_same_survey_in_a_reopened_game(id, options, actions, every):
    """Each side has its own player, who sees nothing of the game while the other decides."""
    match = Match.start(find_scenario(id), 2, options)
    players, revised = {side: Computer("greedy") for side in match.scenario.sides}, 0
    while match.to_act and match.number < actions:
        action = players[match.to_act].choose(Seat(match))
        is_revised = isinstance(match.decision, Retreat | Advance)
        if is_revised or match.number % every == 0:
            opened = Match.resume(match.scenario, match.options, match.dice, match.record)
            assert Computer("greedy").choose(Seat(opened)) == action
        revised += is_revised
        match.apply(action)
    assert revised > 5


def test_a_plan_that_skips_the_survey_leaves_it_as_it_was_but_for_the_flow(monkeypatch):
    """Only the flow is put back between two such plans."""
    load, checked = running.Survey.load, []

    def checking(survey, *changes):
        model = load(survey, *changes)
        running.run(model, desk_for(match.rules, "greedy").fitted.weights, 0)
        after = running.Survey.of(survey.forces, model).arrays
        checked.append({name for name in after if not np.array_equal(after[name], survey.arrays[name])})
        return load(survey, *changes)

    monkeypatch.setattr(running.Survey, "load", checking)
    match = Match.start(find_scenario("ardennes-st-vith"), 1)
    play_out(match, [Computer("greedy"), Computer("greedy")], turns=3)
    gathered = {"centre", "might", "speed", "wheels"}  # anew by every plan
    assert len(checked) > 10
    assert set().union(*checked) <= {"flow", *gathered}


def test_the_marshal_plays_one_game_on_one_core_or_two(monkeypatch):
    def played(cores):
        with ThreadPoolExecutor(cores) as threads:
            monkeypatch.setattr(search, "_cores", threads)
            return play_out(Match.start(find_scenario(LESSON), 4), [Computer("marshal")] * 2, turns=1).digest

    assert played(1) == played(2)


@pytest.mark.parametrize("level", ["greedy", "general"])
def test_it_sees_neither_hidden_units_nor_the_dice_to_come(level):
    """Two games that its side cannot tell apart are played alike, from a move's opening to a reveal."""
    match, guide, compared = Match.start(find_scenario(LESSON), 3, ["fog"]), Computer("colonel"), 0
    while match.state.turn < 3:
        if match.decision.kind() in ("front-chit", "movement") and not SPENT.all(match.state):
            one, other = (Seat(match).sample(seed) for seed in (match.number, -1))
            players, differ = (Computer(level), Computer(level)), one.state.units != other.state.units
            while one.number == 0 or one.can_undo:
                action = players[0].choose(Seat(one))
                assert players[1].choose(Seat(other)) == action
                one.apply(action)
                other.apply(action)
                compared += differ
        match.apply(guide.choose(Seat(match)))
    assert compared > 20


@pytest.mark.parametrize(
    "id",
    [
        LESSON,
        "ardennes-st-vith",
        "wacht-skyline",
        "immobile",
    ],
)
def test_nothing_that_is_left_in_the_model_changes_an_answer(id, monkeypatch):
    """Each thread uses one model again and again. Only the map and the emptied queue may be relied on."""

    def played():
        if id == "immobile":
            units = (
                soviet("a", "0605", attack="16 8"),
                german("x", "0505", move=0),
                german("y", "0202", move=0),
            )
            match = attack(fighting(*units, settings="objectives = { 0505 = 2, 0303 = 2 }"), "0505", 3).match
        else:
            match = Match.start(find_scenario(id), 1)
        general = Computer()
        while match.to_act and match.number < 90:
            match.apply(general.choose(Seat(match)))
        return [entry.action for entry in match.entries()]

    def soiled(forces, *more):
        model = running.load(forces)
        for name in set(model.dtype.names) - {"heads", "used", *kept(forces.terrain, forces.position)}:
            if model[name].ndim and model[name].size < 50_000:
                model[name][...] = np.arange(model[name].size).reshape(model[name].shape) % 5
            elif name in ("post_progress", "post_worth"):
                model[name][:9000] = np.arange(9000) % 5
        return running.load(forces, *more)

    def kept(terrain, position):
        return [*terrain.printed, *terrain.standing(position)]

    clean = played()
    monkeypatch.setattr(plan, "load", soiled)
    monkeypatch.setattr(search, "load", soiled)
    assert played() == clean


def test_one_activations_attacks_are_not_taken_for_the_next_ones():
    """No unit changes between the two: the first army's attack is hopeless, and the second's is good."""
    armies = soviet("a", "0405"), soviet("b", "0909", "other", attack="20 10"), hq("ohq", "1111", "other")
    enemy = german("x", "0305", defence="9 5"), german("y", "0908", defence="1 1")
    game, general = (
        draw(table(*armies, *enemy, terrain={"0305": "town"}), "army", "other", turn=2),
        Computer(),
    )
    answers = []
    while len(answers) < 2:
        if game.kind == "combat":
            answers.append(str(general.choose(Seat(game.match))))
        game.do("done")
    assert answers == ["done", "attack 0908"]
