"""Runs real servers under load and faults: scripts/chaos and scripts/soak."""
