"""What every panel shares: work in the background, a message line, progress and Cancel."""

from __future__ import annotations

import io
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from wordlab._errors import CancelledError, WordlabError, collect_warnings, worded
from wordlab._runtime.work import progress

HERE = Path(__file__).parent
_BUSY_AFTER = 0.25  # seconds; quicker work would only flicker


class StillTypingError(WordlabError):
    """The input is not wrong, only unfinished, so its message is no alarm."""


_MILD_ERRORS: dict[type, str] = {CancelledError: "cancelled", StillTypingError: "info"}


def asset(name: str) -> str:
    return (HERE / name).read_text(encoding="utf-8")


def row(*children: widgets.Widget) -> widgets.Box:
    """Controls side by side, which wrap on a narrow screen."""
    return widgets.Box(children).add_class("wordlab-row")


def sized(width: str) -> dict[str, Any]:
    """Arguments that give a control this width and its whole label."""
    return {"layout": {"width": width}, "style": {"description_width": "initial"}}


def checkbox(label: str, value: bool) -> widgets.Checkbox:
    return widgets.Checkbox(value, description=label, indent=False, layout={"width": "auto"})


def button(label: str, tooltip: str, action: Callable[[], object], width: str = "auto") -> widgets.Button:
    control = widgets.Button(description=label, tooltip=tooltip, layout={"width": width})
    control.on_click(lambda _: action())
    return control


def offer(menu: widgets.Dropdown, options: list[tuple[str, Any]]) -> None:
    """Change a menu's options, and keep its choice if that is still there."""
    if list(menu.options) != options:
        chosen, values = menu.value, [value for _, value in options]
        menu.options = options
        menu.index = values.index(chosen) if chosen in values else 0 if options else None


def show(widget: widgets.DOMWidget, visible: object) -> None:
    widget.layout.display = None if visible else "none"


def uploaded(control: widgets.FileUpload) -> io.BytesIO:
    """The last upload, as an open file."""
    file = io.BytesIO(control.value[-1]["content"])
    file.name = control.value[-1]["name"]
    return file


class Status(anywidget.AnyWidget):
    """The message line. It also brings the style sheet of all panels."""

    _esm = asset("status.js")
    _css = asset("panel.css")
    text = traitlets.Unicode().tag(sync=True)
    kind = traitlets.Enum(["info", "busy", "warning", "error", "cancelled"], "info").tag(sync=True)
    fraction = traitlets.Float(None, allow_none=True).tag(sync=True)

    def say(self, text: str, kind: str = "info", fraction: float | None = None) -> None:
        with self.hold_sync():
            self.text, self.kind, self.fraction = text, kind, fraction


class _Result(traitlets.Any):
    """A trait for which any other object is a change: tables have no ==, and equal word lists may differ in name."""

    def set(self, obj: Any, value: Any) -> None:
        old, obj._trait_values[self.name] = self.get(obj), value
        if value is not old:
            obj.notify_change(traitlets.Bunch(name=self.name, old=old, new=value, owner=obj, type="change"))


class Panel(widgets.VBox):
    """A view of one result, which is worked out again in a thread whenever a control changes.

    A subclass gives `_compute`, `_show` and `_clear`. Newer work stops older work.

    Attributes
    ----------
    result
        What the panel shows; None before the first result, and after an error.
        It is a trait: ``panel.observe(callback, "result")`` calls back, in the panel's thread, on each new one.
    error : Exception or None
    """

    result = _Result()

    def __init__(self) -> None:
        super().__init__()
        self.add_class("wordlab-panel")
        self.error: Exception | None = None
        self._status = Status()
        self._status.on_msg(lambda _, action, __: self.cancel() if action == "cancel" else self._refresh())
        self._lock = threading.Lock()
        self._idle = threading.Event()
        self._idle.set()
        self._request = self._cancelled_request = 0
        self._thread = threading.local()

    def wait(self, timeout: float | None = None) -> Any:
        """Wait until the panel has caught up with its controls.

        Parameters
        ----------
        timeout : float, optional
            In seconds.

        Returns
        -------
        object
            The panel's `result`.

        Raises
        ------
        WordlabError
            The panel's `error`, or that the time ran out.
        """
        if not self._settle(timeout):
            raise WordlabError(f"The panel is still working after {timeout} seconds. Wait longer, or cancel() it.")
        if self.error is not None:
            raise self.error
        return self.result

    def cancel(self) -> None:
        """Stop the work in hand, as the Cancel button does."""
        self._cancelled_request = self._request

    @property
    def message(self) -> str:
        """The text of the message line."""
        return self._status.text

    def _compute(self) -> Any:
        raise NotImplementedError

    def _show(self, result: Any) -> str:
        """Bring the view up to date, and return the message."""
        raise NotImplementedError

    def _clear(self) -> None:
        """Take down a result that the controls no longer describe."""

    def _settle(self, timeout: float | None = None) -> bool:
        """Wait for the work, unless the caller is part of it, as an observer of `result` is."""
        return getattr(self._thread, "is_worker", False) or self._idle.wait(timeout)

    def _watch(self, *controls: widgets.Widget, name: str = "value") -> None:
        for control in controls:
            control.observe(self._refresh, name)

    @contextmanager
    def _muted(self) -> Iterator[None]:
        """Change controls without starting work."""
        before, self._thread.muted = self._is_muted, True
        try:
            yield
        finally:
            self._thread.muted = before

    @property
    def _is_muted(self) -> bool:
        return getattr(self._thread, "muted", False)

    def _refresh(self, _: object = None) -> None:
        if self._is_muted:
            return
        with self._lock:
            self._request += 1
            if self._idle.is_set():
                self._idle.clear()
                threading.Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        self._thread.is_worker = True
        while True:
            request = self._request
            try:
                with self.hold_trait_notifications():  # observers hear of a result once it is on show
                    self._attempt(request)
            except Exception as error:  # an observer's
                self._fail(error)
            with self._lock:
                if request == self._request:
                    self._idle.set()
                    return

    def _attempt(self, request: int) -> None:
        next_report = time.monotonic() + _BUSY_AFTER

        def report(label: str, done: int, total: int | None) -> None:
            nonlocal next_report
            if request != self._request or request == self._cancelled_request:
                raise CancelledError("Cancelled.")
            if time.monotonic() > next_report:
                next_report = time.monotonic() + 0.1
                self._status.say(f"{label}…", "busy", done / total if total else None)

        # Some work, such as a first compile, reports no progress of its own.
        timer = threading.Timer(_BUSY_AFTER, self._status.say, ["Working…", "busy"])
        timer.start()
        try:
            try:
                with progress(report), collect_warnings() as warnings:
                    result = self._compute()
                    if request == self._cancelled_request:
                        raise CancelledError("Cancelled.")
                    self.result, self.error = result, None
                    message = self._show(result)
            finally:
                timer.cancel()
                timer.join()
            self._status.say(worded(" ".join([message, *warnings])), "warning" if warnings else "info")
        except Exception as error:  # in a thread, nobody else would see it
            if request == self._request:
                self.result = None
                self._clear()
                self._fail(error)

    def _fail(self, error: Exception) -> None:
        self.error = error
        unexpected = f"Unexpected {type(error).__name__}: {error}. Call .wait() on the panel for the traceback."
        text = str(error) if isinstance(error, WordlabError) else unexpected
        self._status.say(text, _MILD_ERRORS.get(type(error), "error"))

    def _guarded(self, action: Callable[[], object]) -> Callable[..., None]:
        """A callback for a quick action, whose error goes to the message line and to `error`."""

        def callback(*_: object) -> None:
            try:
                action()
                if self.result is not None:
                    self.error = None
            except Exception as error:  # ipywidgets would only log it
                self._fail(error)

        return callback

    def __repr__(self) -> str:
        return f"<{type(self).__name__} panel>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        # Shown in place of the widget where there is no kernel.
        fallback = f"<p><em>Run this cell in JupyterLab to use the {type(self).__name__} panel.</em></p>"
        return {**super()._repr_mimebundle_(**options), "text/html": fallback}
