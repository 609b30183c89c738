"""Ryzom's Georges sheets."""
