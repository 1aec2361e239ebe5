"""The book's algorithms beside scikit-learn's, at the book's size and ten times it."""

import runpy
import statistics
import timeit
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    """The best of three times, and the peak of the memory that Python can trace."""

    seconds: float
    peak_bytes: int


def measure_cost(run: Callable[[], object]) -> Cost:
    """Time a function, then trace its memory in a separate call."""
    seconds = min(timeit.repeat(run, number=1, repeat=3))
    tracemalloc.start()
    run()
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return Cost(seconds, peak_bytes)


def format_cost(cost: Cost | None) -> str:
    """Return a table cell; `cost` is None where scikit-learn has no counterpart."""
    return f"{cost.seconds * 1000:.1f} ms, {cost.peak_bytes / 1e6:.1f} MB" if cost else "none"


def algorithms(temp_directory: Path) -> None:
    """Print a row for every case in benchmarks/algorithms/, and the time ratios' geometric mean."""
    print("| Algorithm | Rows | Ours | scikit-learn | Ours, 10x | scikit-learn, 10x | Ratio, 10x |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    ratios = []
    for file in sorted(Path(__file__).with_name("algorithms").glob("*.py")):
        for name, (row_count, make_runs) in runpy.run_path(str(file))["CASES"].items():
            costs = [
                measure_cost(run) if run else None
                for size in (row_count, 10 * row_count)
                for run in make_runs(size)
            ]
            cost, reference_cost = costs[-2:]
            ratio_cell = "none"
            if cost and reference_cost:
                ratios.append(cost.seconds / reference_cost.seconds)
                ratio_cell = f"{ratios[-1]:.2f}"
            cells = [name, f"{row_count:,}", *map(format_cost, costs), ratio_cell]
            print(f"| {' | '.join(cells)} |", flush=True)
    mean_ratio = statistics.geometric_mean(ratios)
    print(f"\nGeometric mean of the {len(ratios)} time ratios at 10x: {mean_ratio:.2f}")
