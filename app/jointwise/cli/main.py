"""The `jointwise` command."""

import pkgutil
import sys
from importlib import import_module

import typer

from jointwise.cli import commands
from jointwise.errors import JointwiseError
from jtgraphformer.errors import JTGraphFormerError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for _module in pkgutil.iter_modules(commands.__path__):
    app.command(_module.name)(import_module(f"{commands.__name__}.{_module.name}").run)


@app.callback(invoke_without_command=True)
def _window(context: typer.Context) -> None:
    """Recognise human actions in a webcam or a video. With no command, open the window."""
    if context.invoked_subcommand is None:
        import_module(f"{commands.__name__}.live").run()


def main() -> None:
    try:
        app(prog_name="jointwise")
    except (JointwiseError, JTGraphFormerError) as error:
        sys.exit(str(error))
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        sys.exit(f"{where}{error.strerror or error}. Check the path, its permissions and the free space.")
