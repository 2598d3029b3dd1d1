"""Brings a stored manifest up to today's format, one version at a time."""

from collections.abc import Callable
from typing import Any

Stored = dict[str, Any]


def _from_1(manifest: Stored) -> None:
    """Format 2 records which tokenizing rules and which trainer made each model."""
    for record in manifest["models"].values():
        record["settings"]["text"]["rules"] = 1
        record["settings"] |= {"trainer_version": 1, "base": "paper", "evidence": {}}
        record["state"] = {}


def _from_2(manifest: Stored) -> None:
    """Format 3 records how each batch was read, and chooses clusters and controls if none were."""
    for record in manifest["models"].values():
        evidence = record["settings"]["evidence"]
        cluster = evidence.pop("cluster", None)
        evidence |= {
            "clusters": [cluster] if cluster else [],
            "finds_clusters": not cluster,
            "finds_controls": not evidence.get("controls"),
        }
        for number, batch in enumerate(record["batches"]):
            batch["read"] = None if number else record["settings"]["read"]


STEPS: dict[int, Callable[[Stored], None]] = {1: _from_1, 2: _from_2}


def upgraded(manifest: Stored) -> Stored:
    while step := STEPS.get(manifest["format_version"]):
        step(manifest)
        manifest["format_version"] += 1
    return manifest
