"""Kernels, data, figures and exercises for the course."""
