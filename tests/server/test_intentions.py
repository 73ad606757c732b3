"""The computer says what each formation was trying to do, once it has moved, and only of what can be seen."""

from msgspec.structs import replace

from hexfront.ai.roster import Intention
from hexfront.session.play.intentions import intentions_for
from hexfront.session.seats.stored import ComputerMove, Seating, StoredGame
from tests.games.konigsberg.kit import german, soviet, table
from tests.server.seat import Seat, start


def test_a_move_is_explained_when_it_is_over_and_again_after_a_restart(client):
    game = start(client, "german", "colonel")
    seat = Seat(client, game, "german")
    seat.catch_up()
    while not seat.update["intentions"]:
        seat.act((seat.options("primary") or seat.options())[0]["action"])
        seat.catch_up()
    (told,) = seat.get("intentions", number=seat.update["number"])
    assert told["title"] == "Soviet intentions, 13–14 January"
    assert all(set(line["hexes"]) <= seat.scene["stacks"].keys() for line in told["lines"])

    tables = client.app.state.tables
    stored = tables.store.load(game)
    assert stored.moves == tables.get(game).stored.moves
    first = stored.moves[0].number
    assert stored.at(first - 1).position.segment.step.id == "movement"
    assert seat.get("intentions", number=first - 1) == []

    tables.get(game).change(
        lambda now: replace(now, match=now.at(first - 1), seating=replace(now.seating, halted=True))
    )
    assert tables.store.load(game).moves == tables.get(game).stored.moves == ()


def test_under_fog_a_formation_is_named_only_if_it_is_in_sight_and_its_goal_never():
    def lines(viewer, options):
        units = [soviet("a", "0905"), soviet("b", "0905", "other"), soviet("c", "0909")]
        match = table(
            *units, german("x", "0305"), places={"0305": "Burg", "0906": "Dorf"}, options=options
        ).match
        top = match.rules.seen(match.position, "0905", "german")[0]
        assert top == "a"
        planned = (
            Intention("army", "attacking", "0305", ("a", "c")),
            Intention("other", "in-reserve", "0305", ("b",)),
        )
        stored = StoredGame(match, Seating({}), 0, (0,), moves=(ComputerMove(0, 1, "soviet", planned),))
        return [
            (line.formation, line.text, line.hexes) for line in intentions_for(stored, viewer, 0)[0].lines
        ]

    army, other = ("Army", "attacking toward Burg", ["0905", "0909"]), ("Other Army", "in reserve", ["0905"])
    assert lines("german", []) == lines("soviet", ["fog"]) == [army, other]
    assert (
        lines("german", ["fog"]) == lines("spectator", ["fog"]) == [("Army", "attacking near Dorf", army[2])]
    )
