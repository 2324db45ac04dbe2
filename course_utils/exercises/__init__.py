"""Exercises that name the student's mistake."""

from course_utils.exercises.tutor import check, hint, progress, show_source

__all__ = ["check", "hint", "progress", "show_source"]
