"""The Ranking SVM, its calibration and its file."""
