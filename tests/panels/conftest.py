import threading

import pytest


@pytest.fixture(autouse=True)
def callbacks_fail_the_test(monkeypatch):
    """ipywidgets only logs an error in a callback."""
    errors = []
    monkeypatch.setattr(
        "ipywidgets.widgets.widget.CallbackDispatcher.__call__",
        lambda self, *args: [callback(*args) for callback in self.callbacks],
    )
    monkeypatch.setattr(threading, "excepthook", errors.append)
    yield
    assert errors == []
