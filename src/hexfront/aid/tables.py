"""What a game's aid works from: its charts, its timeline and its rulebook."""

from hexfront.aid.charts import Chart, read_charts
from hexfront.aid.labels import caption
from hexfront.aid.rulebook import read_rulebook
from hexfront.aid.timeline import read_timeline
from hexfront.errors import HexfrontError
from hexfront.files.plain import Files
from hexfront.text.message import Text


class Tables:
    """Reads the files once: build one for a game, and pass it to the aid's functions."""

    def __init__(self, files: Files, text: Text) -> None:
        self.files = files
        self.charts = read_charts(files)
        self.timeline = read_timeline(files)
        self.text = self.timeline.calendar.naming(text).naming(caption=caption)
        self.rulebook = read_rulebook(files, self.text)
        self.reason, self.refusal = self.rulebook.reason, self.rulebook.refusal
        self.message, self.say = self.text.message, self.text.say

    def __getitem__(self, name: str) -> Chart:
        if name not in self.charts:
            raise HexfrontError(f"charts.toml has no {name} chart")
        return self.charts[name]
