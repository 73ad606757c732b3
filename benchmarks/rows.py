"""A line of the benchmark's table. Each part's `measure()` returns a list of them."""

from typing import NamedTuple


class Row(NamedTuple):
    """`value` and `target` are in `unit`; so is `baseline`, which `against` describes.

    The target is a ceiling, unless `at_least`.
    """

    name: str
    value: float
    unit: str
    target: float
    baseline: float
    against: str
    at_least: bool = False

    @property
    def met(self) -> bool:
        return self.value >= self.target if self.at_least else self.value <= self.target

    def cells(self) -> tuple[str, ...]:
        return (
            self.name,
            self._amount(self.value),
            f"{self._amount(self.baseline)}: {self.against}",
            f"{'at least' if self.at_least else 'at most'} {self._amount(self.target)}",
            "met" if self.met else "MISSED",
        )

    def _amount(self, number: float) -> str:
        digits = f"{number:,.0f}" if number >= 100 else f"{number:.3g}"
        return f"{digits} {self.unit}"
