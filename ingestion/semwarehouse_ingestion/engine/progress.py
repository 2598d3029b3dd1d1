"""What a build tells its user while it runs. All of it goes to stderr."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from semwarehouse_ingestion.printing import printable


class Reporter:
    def __init__(self, quiet: bool = False) -> None:
        """`quiet` hides progress, and never a notice."""
        self._console = Console(
            stderr=True, quiet=quiet, markup=False, emoji=False, highlight=False,
            force_jupyter=False,
        )  # fmt: skip
        self.notices: list[str] = []
        self.prints_notices = True

    def notify(self, message: str) -> None:
        """Print a line, once: several models can have the same thing to say."""
        if message not in self.notices:
            self.notices.append(message)
            if self.prints_notices:
                self._console.quiet, quiet = False, self._console.quiet
                self._console.print(printable(message), soft_wrap=True)
                self._console.quiet = quiet

    @contextmanager
    def stage(self, title: str, total: int | None, unit: str) -> Iterator[Callable[[int], None]]:
        """A progress bar. Yields a function that takes the amount done so far."""
        title = printable(title)
        started = last_logged = time.monotonic()
        done = 0
        bar = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TaskProgressColumn(),
            TextColumn("{task.fields[rate]}"),
            TimeRemainingColumn(),
            console=self._console,
            transient=True,
            disable=not self._console.is_terminal,
            redirect_stdout=False,
        )
        row = bar.add_task(title, total=total, rate="")

        def update(amount: int) -> None:
            nonlocal done, last_logged
            done, now = amount, time.monotonic()
            rate = done / max(now - started, 1e-9)
            speed = f"{abbreviate(rate)} {unit}/s" if unit else ""
            bar.update(row, completed=done, rate=speed)
            # A log file gets no bar, but still a sign of life.
            if bar.disable and total and done and now - last_logged > 30:
                last_logged = now
                facts = [f"{done / total:.0%}", speed, f"{duration((total - done) / rate)} left"]
                self._console.print(f"{title}: {', '.join(filter(None, facts))}")

        with bar:
            yield update
        seconds = time.monotonic() - started
        counted = unit.removesuffix("s") if done == 1 else unit
        amount = f"{abbreviate(done)} {counted} in " if unit else ""
        rate = f" ({abbreviate(done / max(seconds, 1e-9))} {unit}/s)" if done >= 1000 else ""
        self._console.print(f"{title}: {amount}{duration(seconds)}{rate}", soft_wrap=True)


def abbreviate(amount: float) -> str:
    for size, suffix in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        if amount >= size:
            return f"{amount / size:.1f}{suffix}"
    return f"{amount:.3g}"


def duration(seconds: float) -> str:
    if seconds >= 5400:
        return f"{seconds / 3600:.1f} h"
    return f"{seconds / 60:.1f} min" if seconds >= 90 else f"{seconds:.1f} s"
