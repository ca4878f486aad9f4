"""Running the real command, and confining it."""

import csv
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

JOINTWISE = [sys.executable, "-m", "jointwise"]
TINY_MODEL = Path(__file__).parent / "fixtures/model_format_1.safetensors"


def run(*arguments, prefix=(), **how):
    command = [*prefix, *JOINTWISE, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **how)


def one_message(finished):
    """The single line with which a command failed."""
    assert finished.returncode == 1, finished.stderr
    (line,) = finished.stderr.splitlines()
    return line


def in_namespace(flag):
    """The prefix that gives a command its own `--net` or `--mount` namespace."""
    prefix = ["unshare", "--map-root-user", flag]
    if not shutil.which("unshare") or subprocess.run([*prefix, "true"], capture_output=True).returncode:
        pytest.skip("needs Linux user namespaces")
    return prefix


def read_table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
