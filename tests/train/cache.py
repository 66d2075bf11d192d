"""Keeps the results of slow steps in $TRAIN_CACHE, which may be shared, or deleted at any time."""

import functools
import hashlib
import inspect
import os
import pickle
import tempfile
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import numpy as np
from corpus import BUILD

FOLDER = Path(os.environ.get("TRAIN_CACHE", BUILD / "train"))
VERSIONS = [version(name) for name in ("lightgbm", "numpy", "scipy")]
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def digest_of(value: Any) -> bytes:
    """Of arrays, of values whose `repr` is complete, and of lists and dicts of those."""
    digest = hashlib.sha256(type(value).__name__.encode())
    if isinstance(value, np.ndarray):
        digest.update(f"{value.dtype}{value.shape}".encode())
        digest.update(np.ascontiguousarray(value).data)
    elif isinstance(value, dict):
        digest.update(digest_of(sorted(value.items())))
    elif isinstance(value, list | tuple):
        digest.update(b"".join(map(digest_of, value)))
    elif isinstance(value, str | bytes | int | float | None):
        digest.update(value.encode() if isinstance(value, str) else repr(value).encode())
    else:
        raise TypeError(f"a cached function cannot take a {type(value).__name__}")
    return digest.digest()


def cached(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """For a function that depends only on its arguments and on the code in its own file."""
    code = digest_of([function.__name__, Path(inspect.getfile(function)).read_text(), VERSIONS])

    @functools.wraps(function)
    def recall(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        path = FOLDER / digest_of([code, arguments, named]).hex()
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
