"""Results as Markdown."""

from collections.abc import Iterable

Row = list[str | float]


def print_table(title: str, rows: Iterable[Row]) -> None:
    """The first row is the heading. Numbers get three significant digits."""
    print(f"\n## {title}\n")
    for number, row in enumerate(rows):
        cells = [cell if isinstance(cell, str) else f"{float(f'{cell:.3g}'):g}" for cell in row]
        print("|", " | ".join(cells), "|")
        if number == 0:
            print("| --- " * len(cells) + "|")
