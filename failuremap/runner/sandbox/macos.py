"""The sandbox of macOS, through the system's own command."""

import os
import sys

from failuremap.runner.sandbox.access import Access

_PROFILE = r"""
(version 1)
(deny default)
(allow process-exec process-fork sysctl-read file-read-metadata)
(allow signal process-info* (target same-sandbox))
(allow file-read* (literal "/"))
(allow file-read* file-map-executable
    (subpath "/System/Library") (subpath "/System/Volumes/Preboot/Cryptexes")
    (subpath "/private/var/db/dyld") (subpath "/private/var/db/timezone")
    (regex #"\.dylib$") (literal (param "FRAMEWORK")) (subpath (param "APPLICATION")))
"""
_READ = "(allow file-read* file-map-executable (subpath {}))"
_WRITE = "(allow file-read* file-write* (subpath {}))"
_LIST = "(allow file-read* (require-all (subpath {}) (vnode-type DIRECTORY)))"


def confined_command(command: list[str], access: Access) -> list[str]:
    """Paths go in as parameters, so that no name can be read as part of the profile."""
    paths = {
        "FRAMEWORK": f"{sys.base_prefix}/Python",
        "APPLICATION": f"{sys.base_prefix}/Resources",
    }
    profile = [_PROFILE]
    rules = {_READ: access.readable, _WRITE: access.writable, _LIST: access.listable}
    for rule, given in rules.items():
        for path in given:
            paths[name := f"PATH{len(paths)}"] = path
            profile.append(rule.format(f'(param "{name}")'))
    parameters = [f"-D{name}={os.path.realpath(path)}" for name, path in paths.items()]
    return ["/usr/bin/sandbox-exec", *parameters, "-p", "\n".join(profile), *command]
