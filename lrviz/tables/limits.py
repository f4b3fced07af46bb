"""How much data lrviz takes from a file."""

from lrviz.dataset import MOST_ROWS as MOST_ROWS

MOST_MEGABYTES = 20
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_COLUMNS = 200  # of X, after text has become indicators
MOST_FILE_COLUMNS = MOST_COLUMNS + 2  # with a target and an identifier
MOST_CLASSES = 50  # in a column that is offered as a target
MOST_CELLS = 5_000_000  # in a workbook, counting each sheet from A1 to its farthest cell
MOST_UNPACKED_MEGABYTES = 300  # a cell takes 30 to 60 bytes of XML
MOST_PACKING = 100  # real workbooks unpack to about 10 times their size, and zip bombs to 1,000
