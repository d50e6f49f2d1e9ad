"""Drives Weft games through the engine's shared library, which weft.h describes."""

from __future__ import annotations

import builtins as _builtins
import ctypes as _ctypes
import json as _json
import os as _os
import sys as _sys
from types import TracebackType
from typing import Any, Callable, Literal, Mapping, Sequence, TypedDict, TypeVar, overload

API_VERSION = (1, 0)

Entity = int


class Error(Exception):
    """A failure of the library. Its code is one of those in weft.h."""

    code = -1


class VersionError(Error):
    """The library has another version of the API."""

    code = 1


class ArgumentError(Error, ValueError):
    """An argument, a flag or a field is wrong."""

    code = 2


class ClosedError(Error):
    """The app has been closed."""

    code = 3


class EntityError(Error, LookupError):
    """The entity is not alive."""

    code = 4


class NotFoundError(Error, LookupError):
    """There is no such type, command or name, or the entity lacks the component."""

    code = 5


class FailedError(Error):
    """The game or a command has failed."""

    code = 6


class PanicError(Error):
    """Go code has panicked. The text has its stack."""

    code = 7


class EndedError(Error):
    """The game ended before all the ticks had run."""

    code = 8


_ERRORS = {kind.code: kind for kind in Error.__subclasses__()}
_Self = TypeVar("_Self", bound="_Base")
_Call = Callable[[str, Mapping[str, Any]], Any]


def _text(text: str) -> bytes:
    if "\0" in text:
        raise ArgumentError(f"{text!r} holds a null character")
    return text.encode("utf-8", "surrogatepass")


def _encode(value: Any) -> bytes:
    return _text(_json.dumps(value, default=_plain))


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence) and not isinstance(value, (bytes, bytearray)):
        return list(value)
    raise TypeError(f"{type(value).__name__} cannot be given to the engine")


def _whole(number: int) -> _ctypes.c_uint64:
    # ctypes would wrap it around.
    if not 0 <= number < 1 << 64:
        raise ArgumentError(f"{number} is out of range")
    return _ctypes.c_uint64(number)


def _default_library() -> str:
    name = {"win32": "weft.dll", "darwin": "libweft.dylib"}.get(_sys.platform, "libweft.so")
    beside = _os.path.join(_os.path.dirname(_os.path.abspath(__file__)), name)
    return _os.environ.get("WEFT_LIBRARY") or (beside if _os.path.exists(beside) else name)


class _Base:
    def __init__(self, flags: Sequence[str | _os.PathLike[str]], library: str | _os.PathLike[str] | None) -> None:
        self._library = _ctypes.CDLL(_os.fspath(library or _default_library()))
        self._check(self._library.weft_check_version(*map(_ctypes.c_uint32, API_VERSION)))
        self._app = _ctypes.c_uint64()
        argv = (_ctypes.c_char_p * len(flags))(*(_text(_os.fspath(flag)) for flag in flags))
        self._check(self._library.weft_create(len(flags), argv, _ctypes.byref(self._app)))

    def _check(self, code: int) -> None:
        if code != 0:
            text = _ctypes.c_char_p()
            self._library.weft_last_error(_ctypes.byref(text))
            raise _ERRORS.get(code, Error)(self._take(text))

    def _take(self, text: _ctypes.c_char_p) -> str:
        value = text.value or b""
        self._library.weft_free(text)
        return value.decode("utf-8")

    def _do(self, function: str, *args: Any) -> None:
        self._check(getattr(self._library, "weft_" + function)(self._app, *args))

    def _number(self, function: str, *args: Any) -> int:
        number = _ctypes.c_uint64()
        self._do(function, *args, _ctypes.byref(number))
        return number.value

    def _value(self, function: str, *args: Any) -> Any:
        text = _ctypes.c_char_p()
        self._do(function, *args, _ctypes.byref(text))
        return _json.loads(self._take(text))

    def _get(self, *args: Any) -> Any:
        entity, name = (0, *args) if len(args) == 1 else args
        return self._value("get", _whole(entity), _text(name))

    def _set(self, *args: Any) -> None:
        entity, name, fields = (0, *args) if len(args) == 2 else args
        self._do("set", _whole(entity), _text(name), _encode(fields))

    def _insert(self, entity: Entity, name: str, fields: Any) -> None:
        self._do("insert", _whole(entity), _text(name), None if fields is None else _encode(fields))

    def _command(self, name: str, args: Mapping[str, Any]) -> Any:
        return self.call(name, {key: value for key, value in args.items() if value is not None})

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.close()

    def close(self) -> None:
        """Ends the game and frees it. Closing twice does nothing."""
        try:
            self._do("destroy")
        except ClosedError:
            pass

    def step(self, ticks: int = 1) -> None:
        """Runs some ticks."""
        self._do("step", _whole(ticks))

    def call(self, command: str, args: Mapping[str, Any] | None = None) -> Any:
        """Calls a command by its name. One that writes runs before the next tick."""
        return self._value("call", _text(command), _encode(args or {}))

    def spawn(self, components: Spawned | None = None) -> Entity:
        """Makes an entity from components by name, which can include name and parent."""
        return self._number("spawn", _encode(components or {}))

    def despawn(self, entity: Entity) -> None:
        """Removes an entity, and all that is under it."""
        self._do("despawn", _whole(entity))

    def remove(self, entity: Entity, type: Component) -> None:
        """Takes a component from an entity, if it has it."""
        self._do("remove", _whole(entity), _text(type))

    def has(self, entity: Entity, type: Component) -> bool:
        """Tells whether an entity is alive and has a component."""
        found = _ctypes.c_int()
        self._do("has", _whole(entity), _text(type), _ctypes.byref(found))
        return bool(found.value)

    def find(self, name: str) -> Entity:
        """Returns the entity with a name, or raises NotFoundError."""
        return self._number("find", _text(name))

    def query(self, *types: Component, without: Sequence[Component] = ()) -> list[Entity]:
        """Returns the entities that have some components and lack others."""
        entities, count = _ctypes.POINTER(_ctypes.c_uint64)(), _ctypes.c_size_t()
        terms = " ".join([*types, *("!" + name for name in without)])
        self._do("query", _text(terms), _ctypes.byref(entities), _ctypes.byref(count))
        found: list[Entity] = entities[: count.value]
        self._library.weft_free(entities)
        return found

    def hash(self) -> int:
        """Returns the simulation's hash, which --hash prints in hexadecimal."""
        return self._number("hash")

    def describe(self) -> Any:
        """Returns the registry, as --describe prints it."""
        return self._value("describe")

    def problems(self) -> list[str]:
        """Returns what has gone wrong without ending the game, such as a queued command."""
        problems: list[str] = self._value("problems")
        return problems
