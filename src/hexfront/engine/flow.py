"""Running a game on by itself until someone must decide."""

from functools import lru_cache

from hexfront.aid.sequence import Segment, Step
from hexfront.engine.events import Clock
from hexfront.engine.play import Play
from hexfront.engine.rules import Rules, rules_of
from hexfront.errors import HexfrontError

MAX_AUTOMATIC_STEPS = 200_000


def run_on(play: Play) -> None:
    state, steps = play.state, 0
    while state.result is None:
        if not state.pending:
            _next_segment(play)
        elif not state.pending[-1].settle(play):
            return
        if (steps := steps + 1) == MAX_AUTOMATIC_STEPS:
            raise HexfrontError(
                "The sequence of play never reaches a decision: check the scenario's sequence.toml"
            )


def _next_segment(play: Play) -> None:
    """The first of a phase that repeats, the one after this, or the first of the next turn."""
    turn, key, rules = play.state.turn, play.state.segment, rules_of(play)
    for phase, segment, clock in _ways_on(rules, turn, key):
        if phase is None or rules.repeats(play, phase):
            play.emit(clock)
            rules.begin(play, segment)
            return
    if key and turn >= rules.last_turn(play):
        rules.finish(play)
    else:
        _begin_turn(play, turn + 1 if key else turn)


def _begin_turn(play: Play, turn: int) -> None:
    segment, dates = play.rules.segments(turn)[0], play.scenario.timeline
    play.emit(Clock(turn, segment.key))
    news = [
        play.reason(dated.rule, "dated-rule", number=dates.dated.index(dated))
        for dated in dates.in_force(turn)
        if dated.first == turn
    ]
    play.note(play.message("turn-begins", turn=turn), "turn", reasons=news)
    rules_of(play).begin(play, segment)


@lru_cache(maxsize=512)
def _ways_on(rules: Rules, turn: int, key: str) -> list[tuple[Step | None, Segment, Clock]]:
    """The repeating phases that end with a segment, each with its first; then any segment after it."""
    if not key:
        return []
    segments = rules.segments(turn)
    place = [segment.key for segment in segments].index(key)
    following, ways = next(iter(segments[place + 1 :]), None), list[tuple[Step | None, Segment]]()
    for depth, phase in reversed(list(enumerate(segments[place].path, 1))):
        prefix = "".join(f"{part}/" for part in key.split("/")[:depth])
        if phase.repeats and not (following and following.key.startswith(prefix)):
            ways.append((phase, next(s for s in segments if f"{s.key}/".startswith(prefix))))
    if following:
        ways.append((None, following))
    return [(phase, segment, Clock(turn, segment.key)) for phase, segment in ways]
