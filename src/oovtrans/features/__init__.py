"""What is measured of each candidate."""
