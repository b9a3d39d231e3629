from wordlab._runtime.work import Meter


def test_slow_work_draws_no_notebook_bar_where_no_kernel_runs(monkeypatch, capsys):
    import ipykernel  # noqa: F401 - as a plugin of pytest may

    monkeypatch.delenv("TQDM_DISABLE")
    with Meter("Slow", 2) as meter:
        meter._began -= 10
        meter.advance()
    assert (meter.done, capsys.readouterr().out) == (1, "")
