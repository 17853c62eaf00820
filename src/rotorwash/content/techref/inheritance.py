"""`based_on`: a record that begins as a copy of another."""

from collections.abc import Mapping
from typing import Any

from rotorwash.base.errors import quoted, suggestion
from rotorwash.base.units import si_name
from rotorwash.content.techref.entries import Entry
from rotorwash.content.techref.figures import Status
from rotorwash.content.techref.record import Record

BASED_ON_LIMIT = 16


def inherited(
    entry: Entry, beside: Mapping[str, Entry], earlier: Mapping[str, Record], depth: int = 0
) -> dict[str, Any]:
    """Its table, with its base merged in. The base is loaded `beside` it, or was `earlier`."""
    table = dict(entry.table)
    if (base := table.pop("based_on", None)) is None:
        return table
    if not isinstance(base, str):
        raise entry.error(("based_on",), f"must be an id in quotes, not {quoted(base)}")
    base_id = base.strip().casefold()
    if depth >= BASED_ON_LIMIT:
        raise entry.error(("based_on",), f"goes round in a circle, or through over {BASED_ON_LIMIT} records")
    if (sibling := beside.get(base_id)) and sibling is not entry and sibling.kind == entry.kind:
        return _merged(_as_estimates(inherited(sibling, beside, earlier, depth + 1), base_id), table)
    if (record := earlier.get(base_id)) and record.kind == entry.kind:
        is_itself = base_id == entry.key.casefold()
        return _merged(record.table if is_itself else _as_estimates(record.table, base_id), table)
    ids = {key for key, each in earlier.items() if each.kind == entry.kind}
    ids |= {key for key, each in beside.items() if each.kind == entry.kind and each is not entry}
    raise entry.error(("based_on",), f"no {entry.kind} is called {quoted(base)}{suggestion(base_id, ids)}")


def _as_estimates(table: dict[str, Any], base_id: str) -> dict[str, Any]:
    """A fact about one type is only an estimate for another that is based on it."""
    if "source" in table and "value" in table:
        return {**table, "status": Status.SIMULATION_BASELINE.value, "note": f"as for {base_id}"}
    return {
        key: _as_estimates(each, base_id) if isinstance(each, dict) else each for key, each in table.items()
    }


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """A changed figure replaces the whole of the old one, in any unit, and so loses its citation."""
    changed = {si_name(key) for key in changes}
    merged = {key: value for key, value in base.items() if key in changes or si_name(key) not in changed}
    for key, value in changes.items():
        both_sections = _is_section(value) and _is_section(merged.get(key))
        merged[key] = _merged(merged[key], value) if both_sections else value
    return {key: value for key, value in merged.items() if value != "none"}


def _is_section(value: object) -> bool:
    return isinstance(value, dict) and "value" not in value and "status" not in value
