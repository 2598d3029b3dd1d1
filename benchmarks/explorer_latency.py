"""The time that the explorer's server takes to answer for a word's page and for a new axis.

Each word and each axis is asked for once, over HTTP, so nothing comes from a cache of answers.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import time
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import psutil

import semwarehouse as sw

FIELDS = ("target", "from", "to")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("warehouse", help="a built warehouse's folder")
    parser.add_argument("--pages", type=int, default=30, help="of each kind")
    arguments = parser.parse_args()

    with sw.open(arguments.warehouse) as warehouse:
        ranked = warehouse.drift()["word"].to_list()
    chance = random.Random(0)
    # Those at the top of the ranking have stored senses.
    words = chance.sample(ranked[20:300], arguments.pages)
    others = chance.sample(ranked[300:], arguments.pages)
    triples = [chance.sample(ranked, 3) for _ in words]
    asked = {
        "word": [f"word?{urlencode({'word': word})}" for word in words],
        "word without stored senses": [f"word?{urlencode({'word': word})}" for word in others],
        "axis": [f"axis?{urlencode(dict(zip(FIELDS, each, strict=True)))}" for each in triples],
    }
    command = [sys.executable, "-m", "semwarehouse", "serve", arguments.warehouse]
    started = time.perf_counter()
    with psutil.Popen([*command, "--port", "0", "--no-browser"], stdout=subprocess.PIPE) as server:
        try:
            url = server.stdout.readline().decode().strip()
            build_opener(ProxyHandler({})).open(url).read()
            print(f"start: {time.perf_counter() - started:.1f} s")
            for page, requests in asked.items():
                cpu = sum(server.cpu_times()[:2])
                times = [milliseconds(f"{url}page/{each}") for each in requests]
                cpu = 1000 * (sum(server.cpu_times()[:2]) - cpu) / len(times)
                print(
                    f"{page}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} "
                    f"ms, {cpu:.0f} CPU-ms each"
                )
        finally:
            server.terminate()


def milliseconds(url: str) -> float:
    started = time.perf_counter()
    with build_opener(ProxyHandler({})).open(url) as response:
        json.load(response)
    return 1000 * (time.perf_counter() - started)


if __name__ == "__main__":
    main()
