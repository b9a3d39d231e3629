"""What every panel shares: work in the background, a message line, progress and Cancel."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from wordlab._errors import CancelledError, Option, WordlabError, collect_warnings, worded
from wordlab._runtime.work import progress
from wordlab.panels._controls import Fold, Fresh, asset, is_muted, muted

_BUSY_AFTER = 0.25  # seconds; quicker work would only flicker


class StillTypingError(WordlabError):
    """The input is not wrong, only unfinished, so its message is no alarm."""


_MILD_ERRORS: dict[type, str] = {CancelledError: "cancelled", StillTypingError: "info"}


class Status(anywidget.AnyWidget):
    """The message lines. They also bring the style sheet, and the handling of keys and clicks, of all panels."""

    _esm = asset("manners.js") + asset("status.js")
    _css = asset("panel.css")
    panel = traitlets.Unicode().tag(sync=True)
    text = traitlets.Unicode().tag(sync=True)  # on the result, or on the work towards it
    kind = traitlets.Enum(["info", "busy", "warning", "error", "cancelled"], "info").tag(sync=True)
    fraction = traitlets.Float(None, allow_none=True).tag(sync=True)
    warnings = traitlets.List(traitlets.Unicode()).tag(sync=True)  # they last as long as the result
    notice = traitlets.Dict().tag(sync=True)  # on the last press: text, kind and, for a question, the label of yes

    def say(self, text: str, kind: str = "info", fraction: float | None = None) -> None:
        with self.hold_sync():
            self.text, self.kind, self.fraction = text, kind, fraction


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

    result = Fresh()
    _muted = staticmethod(muted)

    def __init__(self) -> None:
        super().__init__()
        self.add_class("wordlab-panel")
        self.error: Exception | None = None
        # The control of an option, or a phrase for it, where that is not the panel's attribute of the same name
        self._named: dict[str, widgets.Widget | str] = {}
        self._status = Status(panel=self.model_id)
        self._status.on_msg(lambda _, pressed, __: self._answer(pressed))
        self._on_yes: Callable[[], object] | None = None
        self._waiting: list[Callable[[], object]] = []
        self._lock = threading.Lock()
        self._idle = threading.Event()
        self._idle.set()
        self._request = self._cancelled_request = 0
        self._worker: threading.Thread | None = None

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
        """The text of the message lines."""
        status = self._status
        return " ".join(filter(None, [status.text, *status.warnings, status.notice.get("text")]))

    def _compute(self) -> Any:
        raise NotImplementedError

    def _show(self, result: Any) -> str:
        """Bring the view up to date, and return the message."""
        raise NotImplementedError

    def _clear(self) -> None:
        """Take down a result that the controls no longer describe."""

    # Work

    def _watch(self, *controls: widgets.Widget, name: str = "value") -> None:
        for control in controls:
            control.observe(self._refresh, name)

    @property
    def _is_muted(self) -> bool:
        return is_muted()

    def _settle(self, timeout: float | None = None) -> bool:
        """Wait for the work, unless the caller is part of it, as an observer of `result` is."""
        return threading.current_thread() is self._worker or self._idle.wait(timeout)

    def _refresh(self, _: object = None) -> None:
        if is_muted():
            return
        self._tell("")
        with self._lock:
            self._request += 1
            if self._idle.is_set():
                self._idle.clear()
                self._worker = threading.Thread(target=self._work, daemon=True)
                self._worker.start()

    def _when_ready(self, action: Callable[[], object]) -> None:
        """Do a quick action now or, if the panel is working, once that is done."""
        with self._lock:
            if not self._idle.is_set():
                return self._waiting.append(action)
        return self._guarded(action)()

    def _work(self) -> None:
        done = None
        while True:
            with self._lock:
                request = self._request
                if request == done and not self._waiting:
                    return self._idle.set()
            if request == done:
                self._guarded(self._waiting.pop(0))()
                continue
            try:
                with self.hold_trait_notifications():  # observers hear of a result once it is on show
                    self._attempt(request)
            except Exception as error:  # an observer's
                self._refuse(error)
            done = request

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
            self._status.warnings = [self._worded(one) for one in dict.fromkeys(warnings)]
            self._status.say(self._worded(message))
        except Exception as error:  # in a thread, nobody else would see it
            if request == self._request:
                self.result, self.error, self._status.warnings = None, error, []
                self._clear()
                self._status.say(self._explained(error), _MILD_ERRORS.get(type(error), "error"))

    # Presses

    def _guarded(self, action: Callable[[], object]) -> Callable[..., None]:
        """A callback for a quick action, whose error goes to the message lines and to `error`."""

        def callback(*_: object) -> None:
            if self.result is not None and self.error is not None:
                self.error = None
                self._tell("")
            try:
                action()
            except Exception as error:  # ipywidgets would only log it
                self._refuse(error)

        return callback

    def _tell(self, text: str, warnings: Iterable[str] = ()) -> None:
        """Say how a press went, under the message on the result, until the next change."""
        text, kind = " ".join([text, *warnings]).strip(), "warning" if warnings else "info"
        self._on_yes, self._status.notice = None, {"text": self._worded(text), "kind": kind} if text else {}

    def _refuse(self, error: Exception) -> None:
        """Say why a press failed. The result stays."""
        kind = "info" if type(error) in _MILD_ERRORS else "error"
        self.error, self._on_yes, self._status.notice = error, None, {"text": self._explained(error), "kind": kind}

    def _ask(self, question: str, yes: str, action: Callable[[], object]) -> None:
        """Do the action only if the button labelled `yes`, beside the question, is pressed before any other change."""
        self._on_yes, self._status.notice = action, {"text": question, "kind": "warning", "yes": yes}

    def _answer(self, pressed: str) -> None:
        if pressed in ("cancel", "again"):
            return self.cancel() if pressed == "cancel" else self._refresh()
        action = self._on_yes
        self._tell("")
        return self._guarded(action)() if action and pressed == "yes" else None

    # Messages

    def _explained(self, error: Exception) -> str:
        if not isinstance(error, WordlabError):
            return f"Unexpected {type(error).__name__}: {error}. Call .wait() on the panel for the traceback."
        for name in error.options:
            for fold in _within(self):
                if isinstance(fold, Fold) and self._control_of(name) in _within(fold):
                    fold.toggle.value = True
        return self._worded(error.marked)

    def _worded(self, message: str) -> str:
        """The message, with the panel's controls in place of Python's options."""
        return worded(message, self._name_of)

    def _control_of(self, option: str) -> Any:
        return self._named.get(option) or vars(self).get(option)

    def _name_of(self, option: Option) -> str:
        control, value = self._control_of(option.name), option.value.strip("'")
        if option.name in self._named and isinstance(control, str):
            return f"{option.say('use')}{control}"
        if not (isinstance(control, widgets.Widget) and getattr(control, "description", None)):
            return f"{option.say('set')}“{option.name.replace('_', ' ')}”" + " (in Python)" * ("=" in option.text)
        label = f"“{control.description}”"
        if isinstance(control, widgets.Checkbox):
            verb = option.say("untick" if value == "False" else "tick")
            return verb + label + " unticked" * (not verb and value == "False")
        choices = (one for one in getattr(control, "options", ()) if isinstance(one, tuple))
        value = next((shown for shown, meant in choices if str(meant) == value), value)
        return option.say("set") + label + (f" {'to' if option.verb else 'set to'} {value}" if value else "")

    def __repr__(self) -> str:
        return f"<{type(self).__name__} panel>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        # Shown in place of the widget where there is no kernel.
        fallback = f"<p><em>Run this cell in JupyterLab to use the {type(self).__name__} panel.</em></p>"
        return {**super()._repr_mimebundle_(**options), "text/html": fallback}


def _within(widget: widgets.Widget) -> Iterator[widgets.Widget]:
    for child in getattr(widget, "children", ()):
        yield child
        yield from _within(child)
