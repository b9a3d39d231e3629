"""Make word searches."""
