"""The photos and tables that ship with the course; see CREDITS.md."""
