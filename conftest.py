import os

import pytest

# Whether a bar shows depends on the machine's speed, and nbval would count it as output.
os.environ["TQDM_DISABLE"] = "1"
# The tests fill every core, and idle BLAS threads spin.
os.environ["OPENBLAS_NUM_THREADS"] = "1"


@pytest.fixture(autouse=True)
def examples_write_to_a_scratch_folder(request):
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))


def pytest_make_parametrize_id(val, argname):
    # Packed bytes hold the time, and every worker must give a test the same name.
    return argname if isinstance(val, bytes) else None
