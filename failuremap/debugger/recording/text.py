"""Text for values that have no parts. No code of the program runs to make it, not even a repr."""

import sys
import types
from collections.abc import Callable
from functools import lru_cache
from itertools import islice
from typing import Any

from failuremap.debugger.recording.libraries import is_installed

_LONGEST = 400
_END_KEPT = 60
_MOST_PRINTED = 200

# Immutable types of well-known libraries, whose own repr is safe. Subclasses are not.
_TRUSTED = {
    "builtins": {"complex", "range", "ellipsis", "NotImplementedType"},
    "datetime": {"date", "timedelta", "timezone"},
    "decimal": {"Decimal"},
    "fractions": {"Fraction"},
    "ipaddress": {"IPv4Address", "IPv6Address", "IPv4Network", "IPv6Network"},
    "pandas": {"Timestamp", "Timedelta", "Period", "Interval", "NaTType", "NAType"},
    "pathlib": {"PosixPath", "WindowsPath", "PurePosixPath", "PureWindowsPath"},
    "re": {"Pattern", "Match"},
    "uuid": {"UUID"},
    "zoneinfo": {"ZoneInfo"},
}

Writer = Callable[[Any], str]


class Label(str):
    """Text that is shown as it is. `label` gives the same object for the same text."""


label = lru_cache(maxsize=1024)(Label)


def about(kind: type, attribute: str) -> Any:
    """An attribute that every class has, read past any metaclass."""
    return vars(type)[attribute].__get__(kind)


def class_attribute(kind: type, name: str) -> Any:
    namespaces = (about(base, "__dict__") for base in about(kind, "__mro__"))
    return next((names[name] for names in namespaces if name in names), None)


def name_of(kind: type) -> str:
    return str(about(kind, "__name__"))


def module_of(kind: type) -> str:
    try:
        module = about(kind, "__module__")
    except AttributeError:
        return ""
    return module if type(module) is str else ""


def printable(text: str) -> str:
    return text if text.isascii() else text.encode("utf-8", "backslashreplace").decode("utf-8")


def clipped(text: str) -> str:
    return printable(text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…")


def _string(value: Any) -> str:
    """Both ends of a long one, since text mostly grows at its end."""
    if len(value) <= _LONGEST:
        return repr(value)
    start, end = value[: _LONGEST - _END_KEPT], value[-_END_KEPT:]
    return f"{start!r} … {end!r} (length {len(value):,})"


def _integer(value: int) -> str:
    if value.bit_length() < 1_300:
        return repr(value)
    return f"<int of {value.bit_length():,} bits, ending {abs(value) % 10**9:09}>"


def _trusted(value: Any) -> str:
    try:
        return clipped(repr(value))
    except ValueError:  # It holds an integer with too many digits to print.
        return f"<{name_of(type(value))}>"


def _moment(value: Any) -> str:
    zone = type(value.tzinfo)
    if value.tzinfo is None or writer_for(zone) is _trusted:
        return repr(value)
    return f"{repr(value.replace(tzinfo=None))[:-1]}, tzinfo=<{name_of(zone)}>)"


def _member(value: Any) -> str:
    fields = object.__getattribute__(value, "__dict__")
    return f"{name_of(type(value))}.{fields.get('_name_') or brief(fields.get('_value_'))}"


_WRITERS: dict[int, Writer] = {
    id(type(None)): repr,
    id(bool): repr,
    id(float): repr,
    id(int): _integer,
    id(str): _string,
    id(bytes): _string,
    id(Label): lambda text: printable(str(text)),
    id(slice): lambda s: f"slice({brief(s.start)}, {brief(s.stop)}, {brief(s.step)})",
    id(types.FunctionType): lambda function: f"<function {function.__name__}>",
    id(types.BuiltinFunctionType): lambda function: f"<function {function.__name__}>",
    id(types.MethodType): lambda method: brief(method.__func__),
}


def writer_for(kind: type) -> Writer | None:
    """How to write a value of this type, or None if it is an object with parts."""
    if id(kind) in _WRITERS:
        return _WRITERS[id(kind)]
    package, name = module_of(kind).partition(".")[0], name_of(kind)
    if name in _TRUSTED.get(package, ()):
        return _trusted
    if package == "datetime" and name in ("datetime", "time"):
        return _moment
    if package == "numpy" and issubclass(kind, sys.modules["numpy"].generic):
        return _trusted
    if "enum" in sys.modules and type.__subclasscheck__(sys.modules["enum"].Enum, kind):
        return _member
    if issubclass(kind, str):
        return lambda value: f"{name}({_string(str.__str__(value))})"
    if issubclass(kind, bytes):
        return lambda value: f"{name}({_string(bytes.__bytes__(value))})"
    if issubclass(kind, int):
        return lambda value: f"{name}({_integer(int.__int__(value))})"
    if issubclass(kind, float):
        return lambda value: f"{name}({float.__repr__(value)})"
    return None


def brief(value: Any) -> str:
    """Any value, without its parts."""
    kind = type(value)
    if write := writer_for(kind):
        return write(value)
    if issubclass(kind, type):
        return f"<class {name_of(value)}>"
    if kind is types.ModuleType:
        return f"<module {brief(vars(value).get('__name__'))[1:-1]}>"
    return f"<{name_of(kind)}>"


def error_text(error: BaseException) -> str:
    """Python's own message, unless making it would run the program's code. Then, the arguments."""
    name = name_of(type(error))
    try:
        if _is_safe_to_print([error]):
            message = str(error)
            return clipped(f"{name}: {message}" if message else name)
    except Exception:  # A library's `__str__` may fail on an error that is half made.
        pass
    arguments = vars(BaseException)["args"].__get__(error)
    return clipped(f"{name}({', '.join(map(brief, arguments[:8]))})")


def _is_safe_to_print(values: list[Any]) -> bool:
    for index, value in enumerate(values):
        parts = _printed_parts(value)
        if parts is None or index > _MOST_PRINTED:
            return False
        values += parts
    return True


def _printed_parts(value: Any) -> list[Any] | None:
    """What printing a value prints in turn, or None if that cannot be told."""
    kind = type(value)
    if any(kind is plain for plain in (list, tuple, set, frozenset)):
        return list(islice(value, _MOST_PRINTED))
    if kind is dict:
        return list(islice(value.items(), _MOST_PRINTED))
    for method in ("__str__", "__repr__"):
        function = class_attribute(kind, method)
        if type(function) is types.FunctionType and not is_installed(function.__module__):
            return None
    if not issubclass(kind, BaseException):
        return (
            [] if writer_for(kind) or kind is type or module_of(kind).startswith("numpy") else None
        )
    parts = [*vars(BaseException)["args"].__get__(value)]
    if issubclass(kind, OSError):
        parts += [vars(OSError)[name].__get__(value) for name in ("filename", "filename2")]
    return parts
