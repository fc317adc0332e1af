"""The ways to propose a rendering."""
