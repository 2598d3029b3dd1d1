"""The SQL console. Each query has its own process, as DuckDB can neither interrupt every function
nor count every allocation, and so that nothing of one query is left for the next."""

import json
import math
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from decimal import Decimal
from pathlib import Path
from typing import Any

import psutil

from semwarehouse.explorer.guarded import MAX_MEGABYTES, MAX_SECONDS, GuardedDatabase, too_slow
from semwarehouse_ingestion.errors import SemwarehouseError

MAX_ROWS = 1000
MAX_CHARACTERS = 2000
WATCH_EVERY_SECONDS = 0.02
# Past this, JavaScript would round a whole number.
EXACT_INTEGERS = 2**53


def run(
    file: Path,
    query: str,
    seconds: float = MAX_SECONDS,
    megabytes: int = MAX_MEGABYTES,
    stop: threading.Event | None = None,
) -> dict[str, Any]:
    command, pipe = [sys.executable, "-P", "-m", __name__, str(file)], subprocess.PIPE
    deadline = time.monotonic() + seconds
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as child,
        ThreadPoolExecutor() as threads,
    ):
        talk = threads.submit(child.communicate, json.dumps(query).encode())
        try:
            while wait([talk], WATCH_EVERY_SECONDS).not_done:
                if stop and stop.is_set():
                    raise SemwarehouseError("The query was stopped.")
                if time.monotonic() > deadline:
                    raise SemwarehouseError(too_slow(seconds))
                if _megabytes(child.pid) > megabytes:
                    raise SemwarehouseError(
                        f"This needed more than {megabytes:,} MB of memory, and was stopped. Ask "
                        "for less, or use `semwarehouse query`, which has no limit."
                    )
        finally:
            child.kill()
    if not (output := talk.result()[0]):
        raise SemwarehouseError("DuckDB stopped without an answer. Try a simpler query.")
    return dict(json.loads(output))


def _megabytes(pid: int) -> float:
    try:
        # On Windows the interpreter of a virtual environment is a child of its launcher.
        process = psutil.Process(pid)
        family = [process, *process.children()] if sys.platform == "win32" else [process]
        return float(sum(member.memory_info().rss for member in family) / 1e6)
    except psutil.Error:
        return 0


def answer(file: Path, query: str) -> dict[str, Any]:
    """In the child, which keeps the time too in case the server has been killed."""
    try:
        with closing(GuardedDatabase(file)) as database, database.limited():
            names, rows = database.first_rows(query, MAX_ROWS + 1)
    except SemwarehouseError as error:
        return {"refusal": _cell(str(error))}
    shown = [[_cell(value) for value in row] for row in rows[:MAX_ROWS]]
    return {"names": names, "rows": shown, "is_cut": len(rows) > MAX_ROWS}


def _cell(value: object) -> object:
    if isinstance(value, Decimal):
        return float(value)
    if isinstance(value, int | float) and not (
        math.isfinite(value) and abs(value) < EXACT_INTEGERS
    ):
        return str(value)
    if isinstance(value, str) and len(value) > MAX_CHARACTERS:
        return value[:MAX_CHARACTERS] + "…"
    return value


if __name__ == "__main__":
    json.dump(answer(Path(sys.argv[1]), json.load(sys.stdin)), sys.stdout)
