"""Benchmarks. Each module here has a `measure()` that yields figures.

Modules whose names begin with an underscore are their tools.
"""

from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    target: float | None = None
    more_is_better: bool = False

    @property
    def is_met(self):
        if self.target is None:
            return True
        return self.value >= self.target if self.more_is_better else self.value < self.target

    def __str__(self):
        value = f"{round(self.value, 1):g} {self.unit}"
        if self.target is None:
            return f"{self.name:<52}{value:>12}"
        target = f"{'at least' if self.more_is_better else 'under'} {self.target:g} {self.unit}"
        return f"{self.name:<52}{value:>12}   {target:<18}{'met' if self.is_met else 'MISSED'}"
