"""Pages and books for the printer."""
