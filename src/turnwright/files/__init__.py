"""Scenario files, maps and saved matches."""
