from wordlab.ladders._scheduling.grading import Grading  # noqa: F401
