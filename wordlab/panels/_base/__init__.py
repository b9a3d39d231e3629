"""What every panel shares: its document and history, the work in the background, controls, files and tables."""
