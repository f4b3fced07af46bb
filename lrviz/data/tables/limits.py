"""How much data lrviz takes from a file."""

from lrviz.data.dataset import MAX_ROWS as MAX_ROWS

MAX_MEGABYTES = 20
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_COLUMNS = 200  # of X, after text has become indicators
MAX_FILE_COLUMNS = MAX_COLUMNS + 2  # with a target and an identifier
MAX_CLASSES = 50  # in a column that is offered as a target
MAX_CELLS = 5_000_000  # in a workbook, counting each sheet from A1 to its farthest cell
MAX_UNPACKED_MEGABYTES = 300  # a cell takes 30 to 60 bytes of XML
# Real workbooks unpack to about 10 times their size, and zip bombs to 1,000 times.
MAX_COMPRESSION_RATIO = 100
