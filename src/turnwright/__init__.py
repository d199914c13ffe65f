"""The turn system for Python games."""
