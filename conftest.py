"""Every test and notebook runs with a home and a cache that are not the user's."""

import os
import shutil
import signal
import tempfile
from pathlib import Path

import pytest

from failuremap.core.files import copy_whole
from failuremap.course.wheels import CACHE_VARIABLE, cache_folder

# Downloads are pinned by hash and slow to get, so the tests keep theirs between runs.
CACHE = Path(__file__).with_name(".test_cache")
HOMES = {
    "HOME": ".",
    "USERPROFILE": ".",
    "APPDATA": "roaming",
    "LOCALAPPDATA": "local",
    "XDG_CACHE_HOME": ".cache",
    "XDG_CONFIG_HOME": ".config",
    "XDG_DATA_HOME": ".local/share",
    "IPYTHONDIR": ".ipython",
    "JUPYTER_CONFIG_DIR": ".jupyter",
    "JUPYTER_DATA_DIR": ".jupyter/data",
}
# The tests download through the user's own index or mirror.
SETTINGS = {
    "PIP_CONFIG_FILE": (
        ".config/pip/pip.conf",
        ".pip/pip.conf",
        "Library/Application Support/pip/pip.conf",
        "AppData/Roaming/pip/pip.ini",
    ),
    "NPM_CONFIG_USERCONFIG": (".npmrc",),
    "NETRC": (".netrc",),
}


def pytest_configure(config):
    # A shell starts a background job with Ctrl-C ignored, and its children inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if hasattr(config, "workerinput"):  # It has inherited all this.
        return
    for wheel in cache_folder().glob("[!.]*"):
        if not (copy := CACHE / "wheels" / wheel.name).exists():
            copy_whole(wheel, copy)
    patch, home = pytest.MonkeyPatch(), Path(tempfile.mkdtemp(prefix="home-"))
    config.add_cleanup(patch.undo)
    config.add_cleanup(lambda: shutil.rmtree(home, ignore_errors=True))
    for variable, names in SETTINGS.items():
        found = [path for name in names if (path := Path.home() / name).exists()]
        if found and variable not in os.environ:
            patch.setenv(variable, str(found[0]))
    for variable, name in HOMES.items():
        (home / name).mkdir(parents=True, exist_ok=True)
        patch.setenv(variable, str(home / name))
    patch.setenv(CACHE_VARIABLE, str(CACHE))
