"""Where each panel goes on a figure. Lengths are in pixels, from the top left."""

import textwrap
from dataclasses import dataclass, replace

from lrviz.export.figure.look import EM
from lrviz.export.figure.traces import ROW_HEIGHT
from lrviz.figures.panel import Panel, TablePanel

PAGE_WIDTH = 700  # the figure stretches, but its labels are placed for this width
SLIDE_WIDTH, SLIDE_HEIGHT = 1280, 650
TALL_ROW, SHORT_ROW = 400, 270  # the heights of rows on a page
LINE = 1.25 * EM  # the height of a line of text
NOTE_LETTER_WIDTH = 6.6


@dataclass(frozen=True)
class Cell:
    panel: Panel | TablePanel
    left: float
    top: float
    width: float
    height: float

    @property
    def notes(self) -> list[str]:
        """The lines under its title."""
        panel = self.panel
        texts = (
            [panel.note, panel.extras.get("remark", "")]
            if isinstance(panel, Panel)
            else [panel.remark]
        )
        letters = int(self.width / NOTE_LETTER_WIDTH)
        return [line for text in texts for line in textwrap.wrap(text, letters)]

    @property
    def inside(self) -> tuple[float, float, float, float]:
        """The left, top, width and height of what the heading and the axes leave."""
        panel, heading = self.panel, LINE * (1.7 + max(1, len(self.notes)))
        if isinstance(panel, TablePanel):
            return self.left + EM, self.top + heading, self.width - 2 * EM, _height_of(panel)
        if panel.is_3d:  # its height sets its scale, so a tall one would be cut off at the sides
            return self.left, self.top + heading, self.width, min(self.width, self.height - heading)
        left, right = 5 * EM, EM * (panel.extras.get("gutter", 0) + 1)
        width, height = self.width - left - right, self.height - heading - 4.4 * EM
        return self.left + left, self.top + heading, width, height

    def filled(self, panel: Panel) -> Panel:
        """Where both axes have one scale, one of them is lengthened to fill the cell."""
        if not panel.has_one_scale:
            return panel
        sides = list(zip((panel.x, panel.y), self.inside[2:], strict=True))
        unit = max((axis.high - axis.low) / pixels for axis, pixels in sides)
        x, y = (axis.widened(unit * pixels) for axis, pixels in sides)
        return replace(panel, x=x, y=y)

    @property
    def bottom(self) -> float:
        """A long table runs on below its cell, so that every row is shown."""
        _, top, _, height = self.inside
        return max(self.top + self.height, top + height)


def on_a_page(panels: list[Panel | TablePanel]) -> list[Cell]:
    """Two to a row, but a table has a row to itself."""
    plots = [panel for panel in panels if isinstance(panel, Panel)]
    cells: list[Cell] = []
    top = 0.0
    for row in (plots[i : i + 2] for i in range(0, len(plots), 2)):
        width = PAGE_WIDTH / min(2, len(plots))
        height = SHORT_ROW if all(panel.small for panel in row) and len(plots) > 1 else TALL_ROW
        cells += [Cell(panel, i * width, top, width, height) for i, panel in enumerate(row)]
        top += height
    for table in (panel for panel in panels if isinstance(panel, TablePanel)):
        cells.append(Cell(table, 0, top, PAGE_WIDTH, 0))
        top = cells[-1].bottom
    return cells


def on_a_slide(panels: list[Panel | TablePanel]) -> list[Cell]:
    """Side by side as in the player, with the small ones stacked in twos."""
    small = [panel for panel in panels if isinstance(panel, Panel) and panel.small]
    columns = [[panel] for panel in panels if not (isinstance(panel, Panel) and panel.small)]
    columns += [[*small[i : i + 2]] for i in range(0, len(small), 2)]
    shares = [2 if isinstance(column[0], TablePanel) else 1 for column in columns]
    unit = SLIDE_WIDTH / sum(shares)
    cells = []
    for i, column in enumerate(columns):
        height = SLIDE_HEIGHT / len(column)
        for j, panel in enumerate(column):
            cells.append(Cell(panel, unit * sum(shares[:i]), j * height, unit * shares[i], height))
    return cells


def _height_of(table: TablePanel) -> float:
    return ROW_HEIGHT * (len(table.rows) + 2)  # the heading may take more than one line
