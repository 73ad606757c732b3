"""A module's boards and their grids, joined into one map of ours."""
