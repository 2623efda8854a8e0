"""Landlock guards files and other processes. A seccomp filter closes what Landlock leaves open."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from errno import EACCES
from typing import TypeVar

from landlockpy import AccessFS, Ruleset, Scope, supported
from seccompy import CmpOp, Filter, FilterFlag

from failuremap.runner.sandbox.access import Access

Answer = TypeVar("Answer")

_READ_FILE = AccessFS.READ_FILE | AccessFS.EXECUTE
_WRITE_FILE = AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE
_WRITE_FOLDER = ~(AccessFS.MAKE_CHAR | AccessFS.MAKE_BLOCK)

_X32_SOCKET = 0x4000_0029
_REFUSED = (
    "socket", _X32_SOCKET, "io_uring_setup",  # The network, and the user's local servers.
    "ptrace", "process_vm_readv", "process_vm_writev", "pidfd_getfd",  # The helper's insides.
    "keyctl", "add_key", "request_key",
)  # fmt: skip
# Landlock would allow these on any file. They do nothing, so that `shutil.copy` still works.
_IGNORED = (
    "chmod", "fchmod", "fchmodat", "fchmodat2", "chown", "fchown", "fchownat", "lchown",
    "setxattr", "fsetxattr", "lsetxattr", "setxattrat",
    "removexattr", "fremovexattr", "lremovexattr", "removexattrat",
)  # fmt: skip


def in_confined_thread(work: Callable[[], Answer], access: Access) -> Answer:
    """Both bind one thread and the processes that it starts. So a helper is confined from its first
    instruction, loads neither library, and pays nothing for each job."""
    if not supported():
        raise OSError("this Linux kernel has no Landlock")
    with _rules(access) as rules, ThreadPoolExecutor(1) as thread:
        thread.submit(_filter().load).result()
        thread.submit(rules.restrict).result()
        return thread.submit(work).result()


def _rules(access: Access) -> Ruleset:
    rules = Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET)
    for paths, for_a_file, for_a_folder in (
        (access.readable, _READ_FILE, _READ_FILE | AccessFS.READ_DIR),
        (access.writable, _WRITE_FILE, _WRITE_FOLDER),
        (access.listable, AccessFS.NONE, AccessFS.READ_DIR),
    ):
        for path in paths:
            with suppress(FileNotFoundError):  # It was uninstalled while we ran.
                rules.allow_path(path, for_a_folder if os.path.isdir(path) else for_a_file)
    return rules


def _filter() -> Filter:
    calls = Filter(flags=FilterFlag.SPEC_ALLOW)
    for call in _REFUSED:
        calls.errno(call, EACCES)
    for call in _IGNORED:
        with suppress(ValueError):  # ARM has only the newer calls.
            calls.errno(call, 0)
    # asyncio needs a pair of stream sockets. One of a datagram pair could send to any server.
    calls.errno("socketpair", EACCES, args=[(1, CmpOp.MASKED_EQ, 2, 0xE)])
    calls.errno("prlimit64", EACCES, args=[(0, CmpOp.NE, 0)])  # The limits of another process.
    return calls
