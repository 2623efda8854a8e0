"""What Windows needs to start an interpreter quickly, and to end all that it started."""

import sys

assert sys.platform == "win32"

import ctypes  # noqa: E402
from ctypes import wintypes  # noqa: E402

_EXTENDED_LIMITS = 9
_KILL_ON_JOB_CLOSE, _DIE_ON_UNHANDLED_EXCEPTION = 0x2000, 0x400
_MAY_SET_QUOTA_AND_TERMINATE = 0x0101

_kernel = ctypes.WinDLL("kernel32")
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("classes", wintypes.DWORD * 2),
        ("io", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


def interpreter() -> tuple[str, dict[str, str]]:
    """The program to start, and the variables that it needs.

    A virtual environment's python.exe only starts the real one, which would double the processes.
    """
    real: str = getattr(sys, "_base_executable", sys.executable)
    return real, {} if real == sys.executable else {"__PYVENV_LAUNCHER__": sys.executable}


class JobObject:
    """Windows ends a process and all that it starts when this is closed, or when we are killed.

    Nothing else finds the children of a process that has gone, or stops an orphan's `9**9**9`.
    """

    def __init__(self, pid: int) -> None:
        self._handle = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
        # The second flag keeps a crash from waiting behind a dialogue.
        limits = _Limits(flags=_KILL_ON_JOB_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION)
        process = wintypes.HANDLE(_kernel.OpenProcess(_MAY_SET_QUOTA_AND_TERMINATE, False, pid))
        holds = _kernel.SetInformationJobObject(
            self._handle, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
        ) and _kernel.AssignProcessToJobObject(self._handle, process)
        error = ctypes.WinError()
        _kernel.CloseHandle(process)
        if not holds:
            self.close()
            raise error

    def close(self) -> None:
        handle, self._handle = self._handle, wintypes.HANDLE()
        if handle:
            _kernel.CloseHandle(handle)
