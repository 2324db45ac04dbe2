"""Kernels, data, figures and exercises for the course."""

from course_utils.exercises import check, hint, progress, show_source

__all__ = ["check", "hint", "progress", "show_source"]
