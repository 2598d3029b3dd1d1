"""Runs the real command: in this process, unless a test is about the process itself."""

import io
import re
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from unittest.mock import patch

from semwarehouse import cli

COMMAND = [sys.executable, "-m", "semwarehouse"]


def run(*arguments, check=True, cwd=".", **options):
    """Any further option is subprocess.run's, and asks for a process of its own."""
    arguments = list(map(str, arguments))
    if options:
        options = {"capture_output": True, "text": True, "cwd": cwd, **options}
        done = subprocess.run([*COMMAND, *arguments], check=False, **options)
    else:
        with chdir(cwd):
            done = _in_process(arguments)
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == 0 or not check, done.stderr
    return done


def refusal(*arguments, **options):
    """The one message of a command that must fail."""
    done = run(*arguments, check=False, **options)
    assert done.returncode != 0
    _, message = re.split("^Error:", done.stderr, flags=re.MULTILINE)
    return message.strip()


def _in_process(arguments):
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    code = 0
    with patch.object(sys, "argv", ["semwarehouse", *arguments]):
        try:
            with redirect_stdout(out), redirect_stderr(err):
                cli.run()
        except SystemExit as stop:
            code = stop.code or 0
    if isinstance(code, str):
        print(code, file=err)
        code = 1
    out, err = (io.TextIOWrapper(io.BytesIO(s.buffer.getvalue()), "utf-8") for s in (out, err))
    return subprocess.CompletedProcess(arguments, code, out.read(), err.read())
