"""Runs the real command."""

import re
import subprocess
import sys

COMMAND = [sys.executable, "-m", "semwarehouse"]


def run(*arguments, check=True, **options):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, text=True, check=False, **options
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == 0 or not check, done.stderr
    return done


def refusal(*arguments, **options):
    """The one message of a command that must fail."""
    done = run(*arguments, check=False, **options)
    assert done.returncode != 0
    _, message = re.split("^Error:", done.stderr, flags=re.MULTILINE)
    return message.strip()
