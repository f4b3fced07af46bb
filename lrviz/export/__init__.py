"""A run or the lessons, in forms that need no server."""
