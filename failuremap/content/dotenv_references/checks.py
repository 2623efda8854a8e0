FILE = "HOST=test\nURL=${HOST}/api"
LIVE = {"HOST": "live"}
EMPTY: dict[str, str] = {}

OVERRIDE = ("the file overrides", LIVE, FILE, "override", {"HOST": "test", "URL": "test/api"})
LOAD = ("the environment stays", LIVE, FILE, "load", {"HOST": "live", "URL": "live/api"})
VALUES = ("only reading", LIVE, FILE, "values", {"HOST": "test", "URL": "test/api"})
CLEAN = ("a clean environment", EMPTY, FILE, "load", {"HOST": "test", "URL": "test/api"})
OUTSIDE = ("a name from outside", LIVE, "URL=${HOST}/api", "override", {"URL": "live/api"})
ITSELF = ("a name extends itself", LIVE, "HOST=${HOST}/2", "override", {"HOST": "live/2"})
DEFAULT = ("a default", EMPTY, "URL=${HOST:-local}/api", "load", {"URL": "local/api"})
LATER = ("a later line", LIVE, "URL=${HOST}\nHOST=test", "values", {"URL": "live", "HOST": "test"})

VARIANTS = [
    [OVERRIDE, CLEAN, LOAD, OUTSIDE],
    [VALUES, LOAD, DEFAULT],
    [OVERRIDE, LOAD, ITSELF],
    [VALUES, LOAD, LATER],
    [OVERRIDE, VALUES, LOAD, DEFAULT],
]
