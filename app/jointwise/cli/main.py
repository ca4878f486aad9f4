"""The `jointwise` command."""

import gc
import io
import pkgutil
import re
import sys
from importlib import import_module
from itertools import pairwise
from typing import Annotated

import typer

from jointwise.cli import commands
from jointwise.errors import URL_IS_NO_FILE, JointwiseError
from jointwise.system import require_libraries
from jtgraphformer.errors import JTGraphFormerError

# Importing torch makes objects by the hundred thousand, and the default, 700, scans them again and again.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for _module in pkgutil.iter_modules(commands.__path__):
    app.command(_module.name)(import_module(f"{commands.__name__}.{_module.name}").run)


@app.callback(invoke_without_command=True)
def _window(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version and exit.")] = False,
) -> None:
    """Recognise human actions in a webcam or a video. With no command, open the window."""
    if version:
        print("jointwise", import_module("importlib.metadata").version("jointwise"))
        raise typer.Exit
    if context.invoked_subcommand is None:
        import_module(f"{commands.__name__}.live").run()


def main() -> None:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A name must not end a job for being unprintable.
    try:
        _run()
    except (JointwiseError, JTGraphFormerError) as error:
        sys.exit(str(error))
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        sys.exit(f"{where}{error.strerror or error}. Check the path, its permissions and the free space.")
    finally:
        # Or the exit spends time on collecting them. Triton, which training loads, would list them as leaks.
        if "triton" not in sys.modules:
            gc.freeze()


def _refuse_stray_urls(arguments: list[str]) -> None:
    """Usage errors and tables repeat their arguments, and a stream's URL may hold a password."""
    for before, argument in pairwise(["", *arguments]):
        if re.match(r"[\w+.]{2,}://", argument) and before not in ("--source", "--scheduler"):
            print(URL_IS_NO_FILE, file=sys.stderr)
            sys.exit(2)


def _run() -> None:
    _refuse_stray_urls(sys.argv[1:])
    try:
        app(prog_name="jointwise")
    except ImportError:
        require_libraries()  # OpenCV and Qt fail in this way when a system library is missing.
        raise
