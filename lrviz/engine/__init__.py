"""What makes the core fast and safe: the problem, its sums, scaling, Newton and the record."""
