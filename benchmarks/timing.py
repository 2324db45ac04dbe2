"""Timing the course beside its peers."""

import statistics
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass

Work = Callable[[], object]


@dataclass(frozen=True)
class Row:
    """One line of the report. Times are in seconds."""

    work: str
    ours: float
    peer: str
    theirs: float
    must: float | None = None
    goal: float | None = None

    def __str__(self) -> str:
        ratio = self.theirs / self.ours
        if self.must is None or self.goal is None:
            target = "none"
        else:
            verdict = "goal" if ratio >= self.goal else "must" if ratio >= self.must else "**miss**"
            target = f"{self.must:g}x / {self.goal:g}x: {verdict}"
        return (
            f"| {self.work} | {self.ours * 1e3:,.2f} | {self.peer} | {self.theirs * 1e3:,.2f} "
            f"| {ratio:.2f}x | {target} |"
        )


HEADER = """| work | ms | peer | peer's ms | ratio | must / goal: reached |
|---|--:|---|--:|--:|---|"""


def seconds(work: Work, budget: float = 0.3) -> float:
    """The median time of `work`, run for about `budget` seconds."""
    times: list[float] = []
    while sum(times) < budget:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def race(
    work: str,
    ours: Work,
    peers: Mapping[str, Work],
    must: float | None = None,
    goal: float | None = None,
) -> Row:
    """Time `ours` and every peer in three alternating rounds, and report the fastest peer."""
    runners = {"ours": ours, **peers}
    rounds = [{name: seconds(run) for name, run in runners.items()} for _ in range(3)]
    medians = {name: statistics.median(times[name] for times in rounds) for name in runners}
    fastest = min(peers, key=medians.__getitem__)
    return Row(work, medians["ours"], fastest, medians[fastest], must, goal)
