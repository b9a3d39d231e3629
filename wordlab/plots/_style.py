from wordlab._figures.style import PALE, RAMP, NotebookFigure, band_colours, canvas, label, png, themed  # noqa: F401
