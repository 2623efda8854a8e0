import os

import pytest

from failuremap.runner.process import backend


@pytest.fixture(params=[True, False], ids=["fork", "no-fork"])
def mode(request, monkeypatch):
    if request.param and not hasattr(os, "fork"):
        pytest.skip("this system has no fork")
    monkeypatch.setattr(backend, "USE_FORK", request.param)
