"""The old name of _calendar.parsing."""

from wordlab.ladders._calendar.parsing import *  # noqa: F403
