"""Draws the first table of docs/performance.md as docs/images/speed.svg."""

import re
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

DOCS = Path(__file__).parents[1] / "docs"
SERIES = [("as loaded", "#e87a0c"), ("with an index", "#3a404e")]


def headline_rows() -> list[list[str]]:
    table = re.search(r"^\|.*?\n\n", (DOCS / "performance.md").read_text(), re.M | re.S)
    assert table is not None
    lines = table.group().strip().splitlines()[2:]
    return [[cell.strip() for cell in line.strip("|").split("|")] for line in lines]


def main() -> None:
    rows = headline_rows()
    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "beeway", "font.size": 10})
    figure = Figure(figsize=(8, 0.55 * len(rows) + 1), layout="constrained")
    axes = figure.subplots()
    for column, (name, colour) in enumerate(SERIES):
        shown = {row: cells[2 + column] for row, cells in enumerate(rows) if cells[2 + column]}
        ratios = [float(text.strip("×").replace(",", "")) for text in shown.values()]
        places = [row + 0.38 * (column - 0.5) for row in shown]
        bars = axes.barh(places, [r - 1 for r in ratios], 0.36, left=1, color=colour, label=name)
        axes.bar_label(bars, list(shown.values()), padding=3)
    axes.set_xscale("log")
    axes.set_xlim(1, 3 * axes.get_xlim()[1])
    axes.xaxis.set_major_formatter("{x:,.0f}×")
    axes.set_xlabel("times as fast as the peer, for one route")
    axes.set_yticks(range(len(rows)), [f"{cells[0]}\nover {cells[1]}" for cells in rows])
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower right")
    figure.savefig(DOCS / "images/speed.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
