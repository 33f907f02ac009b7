"""Throng from Python: load a scene, step it, and get NumPy arrays.

    with throng.World("flock", agents=10_000, knobs={"speed.max": 15}) as world:
        world.step(100)
        positions = world.read("position")

The library is the installed one, or the file that THRONG_LIBRARY names.
"""

from __future__ import annotations

import ctypes
import os
from collections.abc import Mapping
from ctypes import POINTER, byref, c_char_p, c_int32, c_uint32, c_uint64, c_void_p
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

_library = ctypes.CDLL(os.environ.get("THRONG_LIBRARY", "libthrong.so.0"))
_library.throng_world_error.restype = c_char_p
_library.throng_agent_count.restype = c_uint32

_TYPES = {1: np.float32, 2: np.float64, 3: np.uint32, 4: np.uint64}  # by THRONG_F32 and the rest
_F64 = 2
_VECTORS = ("position", "velocity")
_ERROR_SIZE = 4096


class Error(Exception):
    """A call was refused, or the device failed."""


class _Definition(ctypes.Structure):
    """The start of throng_world_def. It carries its size, so the rest take their defaults."""

    _fields_ = [("size", c_uint32), ("populate", c_uint32), ("scene", c_void_p), ("device", c_char_p),
                ("cache_log_and_jobs", c_void_p * 5), ("limits", c_int32 * 4), ("allow_code", c_uint32)]


class _Column(ctypes.Structure):
    """throng_input and throng_output."""

    _fields_ = [("name", c_char_p), ("data", c_void_p), ("stride", c_uint32), ("type", c_uint32)]


class _ColumnInfo(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("type", c_uint32), ("flags", c_uint32 * 3)]


def _call(name: str, *arguments: Any) -> None:
    """Calls a function whose last parameter is a throng_error."""
    error = ctypes.create_string_buffer(_ERROR_SIZE)
    if _library[name](*arguments, error):
        raise Error(error.value.decode(errors="replace"))


class World:
    """A scene, which is a YAML file or a built-in scene's name, running on a device.

    A scene file with a rule of its own needs `allow_code`, since that runs with all of this process's rights.
    """

    def __init__(self, scene: str | os.PathLike[str], *, agents: int | None = None,
                 knobs: Mapping[str, object] | None = None, device: str | None = None,
                 allow_code: bool = False) -> None:
        self._world = c_void_p()
        loaded = c_void_p()
        _call("throng_scene_load", os.fsencode(scene), byref(loaded))
        try:
            if agents is not None:
                if not 0 <= agents < 2**32:
                    raise Error(f"agents: {agents} is out of range")
                _call("throng_scene_rescale", loaded, c_uint32(agents))
            for path, value in (knobs or {}).items():
                _call("throng_scene_set", loaded, path.encode(), _knob_text(value))
            definition = _Definition()
            _library.throng_world_def_init(byref(definition), ctypes.sizeof(definition))
            definition.scene = loaded
            definition.device = device.encode() if device else None
            definition.allow_code = allow_code
            _call("throng_world_create", byref(definition), byref(self._world))
        finally:
            _library.throng_scene_destroy(loaded)

    def close(self) -> None:
        _library.throng_world_destroy(self._world)
        self._world = c_void_p()

    __del__ = close

    def __enter__(self) -> World:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __len__(self) -> int:
        return int(_library.throng_agent_count(self._world))

    def step(self, steps: int = 1) -> None:
        for _ in range(steps):
            self._call("throng_step")

    def set(self, path: str, value: object) -> None:
        """Changes a knob, from the next step. None goes back to the scene's own value."""
        self._call("throng_world_set", path.encode(), _knob_text(value))

    def state_hash(self) -> int:
        value = c_uint64()
        self._call("throng_state_hash", byref(value))
        return value.value

    def columns(self) -> dict[str, int]:
        """The names that read() takes, with their THRONG_ types."""
        found = (_ColumnInfo * _library.throng_columns(self._world, None, 0))()
        _library.throng_columns(self._world, found, len(found))
        return {**dict.fromkeys(_VECTORS, _F64), **{one.name.decode(): one.type for one in found}}

    def read(self, name: str) -> NDArray[Any]:
        """A row for each agent, in order of id."""
        values, column = self._column(name)
        self._call("throng_read", None, len(values), column, 1)
        return values

    def write(self, name: str, given: ArrayLike) -> None:
        """Sets every agent's value, in order of id. NumPy's broadcasting applies."""
        values, column = self._column(name)
        values[...] = given
        self._call("throng_write", None, len(values), column, 1)

    def _column(self, name: str) -> tuple[NDArray[Any], Any]:
        number = self.columns().get(name, _F64)  # The library refuses an unknown name, and says why.
        values: NDArray[Any] = np.empty((len(self), 3) if name in _VECTORS else len(self), _TYPES[number])
        stride = values.itemsize * (3 if name in _VECTORS else 1)
        return values, POINTER(_Column)(_Column(name.encode(), values.ctypes.data, stride, number))

    def _call(self, name: str, *arguments: Any) -> None:
        if not self._world:
            raise Error("the world is closed")
        if _library[name](self._world, *arguments):
            raise Error(_library.throng_world_error(self._world).decode(errors="replace"))


def _knob_text(value: object) -> bytes | None:
    if value is None:
        return None
    plain = np.asarray(value).tolist()
    return (str(plain).lower() if isinstance(plain, bool) else str(plain)).encode()
