"""The controls that describe a new calendar."""

from __future__ import annotations

import datetime as dt
from typing import Any

import ipywidgets as widgets

from wordlab import _checks
from wordlab._files.dates import DateLike, as_date
from wordlab.ladders import Settings
from wordlab.panels._controls import checkbox, row, sized
from wordlab.panels._panel import StillTypingError

_SWITCHES = {
    "familiar_only": "Familiar words",
    "need_familiar_route": "With a familiar route",
    "allow_inflected": "Inflected forms",
}


class ScheduleOptions(widgets.VBox):
    """`controls` has each by name, and `arguments` what they come to for `ladders.schedule`."""

    def __init__(self, start: DateLike | None, days: int) -> None:
        today = dt.date.today()
        first = today + dt.timedelta(7 - today.weekday()) if start is None else as_date("start", start)
        days = _checks.whole_number("days", days, 1)
        returns = [("never", -1), *((f"after {n} days", n) for n in (365, 180, 90, 60, 30, 14, 7)), ("at any time", 0)]

        def text(label: str, hint: str, width: str) -> widgets.Text:
            hint += ", then Enter"
            return widgets.Text(description=label, placeholder=hint, continuous_update=False, **sized(width))

        lines: list[dict[str, widgets.Widget]] = [
            {
                "start": widgets.DatePicker(value=first, description="First day", **sized("200px")),
                "days": widgets.IntText(days, description="Days", **sized("120px")),
                "seed": widgets.BoundedIntText(0, min=0, max=2**31, description="Seed", **sized("110px")),
                "cooldown": widgets.Dropdown(options=returns, description="A word may return", **sized("250px")),
            },
            {"theme": text("Theme", "such as food", "250px"), "avoid": text("Avoid", "words to keep out", "460px")},
            {
                "graded": checkbox("Harder through the week", True),
                **{name: checkbox(label, getattr(Settings(), name)) for name, label in _SWITCHES.items()},
                "share_letters": checkbox("Shared letters", False),
            },
        ]
        self.controls = {name: control for line in lines for name, control in line.items()}
        super().__init__([row(*line.values()) for line in lines])
        self.add_class("wordlab-stack")

    def arguments(self) -> dict[str, Any]:
        values = {name: control.value for name, control in self.controls.items()}
        start, days = values.pop("start"), values.pop("days")
        if start is None:
            raise StillTypingError("Choose the first day.")
        translated = {
            "weekday_bands": Settings().weekday_bands if values.pop("graded") else None,
            "max_shared_letters": None if values.pop("share_letters") else 0,
            "cooldown": None if values["cooldown"] < 0 else values["cooldown"],
            "theme": values["theme"].strip() or None,
        }
        return {"start": start, "days": days, **Settings(**values | translated)}
