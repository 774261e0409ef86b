"""Grids that are no maze, though a rule may lead through them: charts, tables, game boards and patterns."""

from collections.abc import Sequence

from .grid import Kind, SymbolMaze

REGULAR = 0.85
"""The share of a chart's cells that continue their line. The rest are headings, or misread."""
FEWEST_COMPARED = 8


def is_magic(maze: SymbolMaze) -> bool:
    """Whether all rows and columns have one sum, as in a magic square or a solved sudoku."""
    if min(maze.rows, maze.columns) < 3 or not all(maze[cell].symbol.isdecimal() for cell in maze.cells()):
        return False
    rows = [[int(tile.symbol) for tile in row] for row in maze.tiles]
    return len({sum(line) for line in (*rows, *zip(*rows, strict=True))}) == 1


def is_chart(maze: SymbolMaze) -> bool:
    """Whether every row, or every column, goes in even steps or repeats itself. Decoys do neither."""
    values = {symbol: place for place, symbol in enumerate(maze.symbols)}
    if maze.kind is Kind.NUMBER:
        values = {symbol: int(symbol) for symbol in values if symbol.isdecimal()}
    return any(
        _step_evenly([[values[t.symbol] for t in line if t.symbol in values] for line in lines], len(values))
        for lines in (maze.tiles, zip(*maze.tiles, strict=True))
    )


def _step_evenly(lines: Sequence[Sequence[int]], period: int) -> bool:
    """A pattern begins again after `period` symbols, and that is an even step too."""
    even = [
        first + third - 2 * second in (0, period, -period)
        for line in lines
        for first, second, third in zip(line, line[1:], line[2:], strict=False)
    ]
    return len(even) >= FEWEST_COMPARED and sum(even) >= REGULAR * len(even)
