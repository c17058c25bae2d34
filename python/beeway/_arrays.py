"""Whatever holds numbers, as the arrays that the engine takes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def numbers(values: Any, what: str) -> NDArray[Any]:
    """An array of booleans, integers or reals, without a copy where it is one already."""
    try:
        array = np.asarray(values)
        if array.dtype == object:
            array = array.astype(np.float64)
    except ValueError as error:
        raise ValueError(f"{what} must be numbers in rows of one length: {error}") from None
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{what} must be real numbers, found {array.dtype}")
    return array


def floats(values: Any, what: str) -> Floats:
    return np.ascontiguousarray(numbers(values, what), dtype=np.float64)


def indices(values: Any, what: str) -> NDArray[np.uint32]:
    array = numbers(values, what)
    is_whole = array.dtype.kind != "f" or bool(np.all(array == np.floor(array)))
    if array.size and not (is_whole and 0 <= float(array.min()) <= float(array.max()) < 2**32):
        raise ValueError(f"{what} must be whole numbers from 0")
    return np.ascontiguousarray(array, dtype=np.uint32)
