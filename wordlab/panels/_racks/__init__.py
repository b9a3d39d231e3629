"""The panels for racks of tiles."""
