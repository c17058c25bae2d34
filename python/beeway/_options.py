"""Keyword arguments, spelled as the command's options."""

import keyword
import os
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from . import _native

Spelled = list[tuple[str, str]]


class _Option(NamedTuple):
    name: str
    value: str
    help: str
    repeats: bool
    is_for_queries: bool


def _keyword(name: str) -> str:
    return name + "_" if keyword.iskeyword(name) else name.replace("-", "_")


_TABLE = {_keyword(row[0]): _Option(*row) for row in _native.option_table()}

_FOR_QUERIES = frozenset(name for name, option in _TABLE.items() if option.is_for_queries)
_PLAIN = frozenset([str, int, float])


def options() -> dict[str, str]:
    """Every keyword that maps and queries take, with what it does.

    They are the command's options, with `_` for `-`, and `as_` for `--as`. A flag takes `True`, a
    repeatable option a list, and one of the form KEY=VALUE a dictionary.

    >>> options()["budget"]
    'Leave out routes that cost more'
    """
    return {name: option.help for name, option in _TABLE.items()}


def _is_collection(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes))


def _text(value: Any) -> str:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if _is_collection(value):
        return ",".join(map(_text, value))
    if isinstance(value, (bool, np.bool_)):
        return str(value).lower()
    return str(value.item() if isinstance(value, np.generic) else value)


def _values(name: str, option: _Option, value: Any) -> list[str]:
    if not option.value:
        if value not in (True, False):
            raise TypeError(f"`{name}` is True or False, found {value!r}")
        return [""] if value else []
    if isinstance(value, Mapping):
        return [f"{_text(key)}={_text(item)}" for key, item in value.items()]
    if not option.repeats or not _is_collection(value):
        return [_text(value)]
    items = list(value)
    is_one_place = items and all(isinstance(item, Real) for item in items)
    return [_text(items)] if is_one_place else [_text(item) for item in items]


def spell(given: Mapping[str, Any]) -> Spelled:
    spelled: Spelled = []
    for name, value in given.items():
        option = _TABLE.get(name)
        if option is None:
            raise TypeError(f"`{name}` is not an option; beeway.options() lists them")
        if type(value) in _PLAIN and option.value:
            spelled.append((option.name, str(value)))
        elif value is not None:
            spelled += [(option.name, text) for text in _values(name, option, value)]
    return spelled


def take_defaults(given: dict[str, Any]) -> dict[str, Any]:
    """Takes out the options that a map keeps as the defaults of its queries."""
    if _FOR_QUERIES.isdisjoint(given):
        return {}
    return {name: given.pop(name) for name in list(given) if name in _FOR_QUERIES}
