"""How each file in oovtrans/models is learned. scripts/rebuild.py runs these steps in order."""
