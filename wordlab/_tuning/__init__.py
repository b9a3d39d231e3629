"""Bands, results, calibration and aims: tables and numbers, for any kind of puzzle."""
