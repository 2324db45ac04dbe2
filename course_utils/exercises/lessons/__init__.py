"""Each module has a `LESSON` number and `EXERCISES`; those of one lesson join in name order."""
