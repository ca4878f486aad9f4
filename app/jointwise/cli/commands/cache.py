from typing import Annotated

import typer

lazy from jointwise.pose.cache import PoseCache


def run(clear: Annotated[bool, typer.Option("--clear", help="Delete the cached poses.")] = False) -> None:
    """Show or clear the cache of poses found in videos."""
    cache = PoseCache()
    if clear:
        cache.clear()
    print(f"{cache.size_bytes() / 2**20:.1f} MiB of {cache.limit_bytes // 2**20} MiB in {cache.folder}")
