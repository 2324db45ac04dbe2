"""Time every feature beside its fastest peer, and print the tables as Markdown."""

import importlib

import click

from benchmarks.timing import HEADER

RACES = ("bases", "dct", "jpeg", "pca", "logistic", "som", "loaders", "sliders")
MEASUREMENTS = ("frames", "motion", "lessons", "commands")


@click.command()
@click.argument("topics", nargs=-1, type=click.Choice(RACES + MEASUREMENTS))
def main(topics: tuple[str, ...]) -> None:
    """Run these topics, or all of them. Leave the machine otherwise idle."""
    for topic in topics or RACES + MEASUREMENTS:
        module = importlib.import_module(f"benchmarks.{topic}")
        print(f"\n### {topic}\n\n{HEADER if topic in RACES else module.HEADER}")
        for row in module.rows():
            print(row, flush=True)


main()
