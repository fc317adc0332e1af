"""Metrics, experiments and plots."""
