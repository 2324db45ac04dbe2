"""The algorithms that the course teaches: arrays in, arrays out."""
