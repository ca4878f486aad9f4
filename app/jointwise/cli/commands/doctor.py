from typing import Annotated

import typer

lazy from jointwise.pose.networks import fetch_networks
lazy from jointwise.workflows.doctor import examine


def run(
    fetch: Annotated[
        bool, typer.Option("--fetch", help="Get the pose networks now, for use offline.")
    ] = False,
) -> None:
    """Check the installation, and say what to do about each problem."""
    if fetch:
        fetch_networks()
    verdicts = []
    for finding in examine():
        print(f"{finding.verdict:8}{finding.topic:18}{finding.text}", flush=True)
        verdicts.append(finding.verdict)
    raise typer.Exit(int("problem" in verdicts))
