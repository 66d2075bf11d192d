"""Keeps the results of slow steps in $TRAIN_CACHE, which may be shared, or deleted at any time."""

import dataclasses
import functools
import hashlib
import inspect
import os
import pickle
import tempfile
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import numpy as np
from corpus import BUILD
from scipy import sparse

FOLDER = Path(os.environ.get("TRAIN_CACHE", BUILD / "train"))
VERSIONS = [version(name) for name in ("lightgbm", "numpy", "scipy")]
TESTS = Path(__file__).resolve().parents[1]
PLAIN = (str, bytes, int, float, type(None))
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def parts_of(value: Any) -> Iterator[bytes | memoryview]:
    """Bytes that differ wherever two values do."""
    if isinstance(value, np.ndarray):
        yield f"{value.dtype}{value.shape}".encode()
        yield np.ascontiguousarray(value).data
    elif sparse.issparse(value):
        yield from parts_of([value.shape, value.data, value.indices, value.indptr])
    elif dataclasses.is_dataclass(value):
        yield from parts_of([getattr(value, field.name) for field in dataclasses.fields(value)])
    elif isinstance(value, dict):
        yield from parts_of(sorted(value.items()))
    elif isinstance(value, PLAIN):
        yield f"{value!r},".encode()
    elif not isinstance(value, list | tuple):
        raise TypeError(f"a cached function cannot take a {type(value).__name__}")
    elif all(isinstance(item, PLAIN) for item in value):
        yield repr(value).encode()
    else:
        yield f"{len(value)} items".encode()
        for item in value:
            yield from parts_of(item)


def digest_of(value: Any) -> str:
    digest = hashlib.sha256()
    for part in parts_of(value):
        digest.update(part)
    return digest.hexdigest()


def code_of(function: Callable[..., Any]) -> list[str]:
    """Its file, and those of ours from which that has imported functions so far."""
    functions = [function] + [f for f in function.__globals__.values() if inspect.isfunction(f)]
    paths = sorted({Path(inspect.getfile(inspect.unwrap(each))).resolve() for each in functions})
    return [path.read_text() for path in paths if path.is_relative_to(TESTS)]


def cached(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """For a function whose result depends only on its arguments and its code."""
    code = digest_of([function.__qualname__, code_of(function), VERSIONS])

    @functools.wraps(function)
    def recall(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        path = FOLDER / digest_of([code, arguments, named])
        result: Result
        if path.exists():
            result = pickle.loads(path.read_bytes())
            return result
        result = function(*arguments, **named)
        FOLDER.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=FOLDER, delete=False) as file:
            pickle.dump(result, file)
        os.replace(file.name, path)
        return result

    return recall
