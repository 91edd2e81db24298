"""Many checks: reading job files, carrying jobs to workers, and keeping their results."""
