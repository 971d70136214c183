"""SMOKE (A24)."""
