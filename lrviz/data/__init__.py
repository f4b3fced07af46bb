"""What can be fitted: generated shapes, edits to them, a caller's arrays, and tables in files."""
