"""Missions that are built in code. Each is written out as text, so that snapshots and recordings hold it."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import tomli_w

from rotorwash.base.errors import Fault, InputError
from rotorwash.content.document import NESTING_LIMIT, Document, parse_document
from rotorwash.content.missions.spec import FORMAT
from rotorwash.content.scenario import Scenario, scenario_from

LEVEL_THEATRE = "proving-ground"
_NAME = "the built mission"


def written(name: str, tables: Mapping[str, Any]) -> Document:
    try:
        return parse_document(name, tomli_w.dumps(_plain({"format": FORMAT, **tables}, NESTING_LIMIT)))
    except TypeError as error:
        raise InputError(name, "", f"it holds what a mission's file could not: {error}") from None


def built(tables: Mapping[str, Any]) -> Scenario:
    """Paths in it are from the current folder."""
    try:
        return scenario_from(Path("built.toml"), written(_NAME, {"title": "Built in code", **tables}))
    except InputError as error:
        # Its user never saw the text, so a line's number would mean nothing.
        raise InputError.of([_without_its_line(each) for each in error.faults]) from None


def _without_its_line(fault: Fault) -> Fault:
    return fault._replace(place=re.sub(r"^line \d+(, )?", "", fault.place)) if fault.file == _NAME else fault


def _plain(value: Any, levels: int) -> Any:
    """Without NumPy's types, and with None as a key left out."""
    if levels < 0:
        raise TypeError(f"tables nested more than {NESTING_LIMIT} deep")
    if isinstance(value, Mapping):
        return {key: _plain(each, levels - 1) for key, each in value.items() if each is not None}
    if isinstance(value, list | tuple):
        return [_plain(each, levels - 1) for each in value]
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return str(value) if isinstance(value, Path) else value
