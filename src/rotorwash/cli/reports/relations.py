"""What `techref show` tells of a record beyond its own figures: its chain, its effects, its loadouts."""

from typing import Any

from rich.table import Column
from rich.text import Text

from rotorwash.cli import terminal
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.catalogue import Catalogue
from rotorwash.content.techref.forces import EquipmentSpec
from rotorwash.content.techref.loadout import fit_stores, stores_mass_kg
from rotorwash.content.techref.penetration import judge_hit, points_of_a_hit
from rotorwash.content.techref.record import Record

Rows = list[dict[str, Any]]

_WITH_A_WARHEAD = ("weapon", "launcher", "projectile", "missile", "warhead")


def relations(catalogue: Catalogue, record: Record) -> dict[str, Rows]:
    """As plain data. What rests on a pending figure is left out."""
    family = catalogue.linked(record.id)
    usable = not any(each.pending for each in family)
    if record.kind in _WITH_A_WARHEAD:
        chain = [{"kind": each.kind, "id": each.id, "name": each.name} for each in family[1:]]
        warhead = next(each for each in family if each.kind == "warhead") if usable else None
        return {"chain": chain, "effects": _effects(catalogue, warhead) if warhead else []}
    if record.kind == "aircraft" and usable:
        return {"loadouts": _loadouts(catalogue, record.spec(AircraftSpec))}
    return {}


def show_relations(catalogue: Catalogue, record: Record) -> None:
    found = relations(catalogue, record)
    if chain := found.get("chain"):
        table = terminal.table("Chain", "Id", "Name")
        for link in chain:
            table.add_row(link["kind"], Text(link["id"], "bold"), link["name"])
        terminal.out.print(table, "")
    if effects := found.get("effects"):
        blows = ("direct", "blast", "fragments", "fire")
        columns = (Column(each.capitalize(), justify="right") for each in blows)
        table = terminal.table("Points against", *columns, Column("Basis", no_wrap=True))
        for row in effects:
            table.add_row(row["armour"], *(f"{round(row[each], 1):g}" for each in blows), row["basis"])
        terminal.out.print(table, "")
    if loadouts := found.get("loadouts"):
        table = terminal.table("Loadout", Column("kg", justify="right"), "Stores")
        for row in loadouts:
            stores = ", ".join(f"{pylon}: {weapon}" for pylon, weapon in row["stores"].items())
            table.add_row(Text(row["name"], "bold"), f"{row['mass_kg']:,.0f}", stores)
        terminal.out.print(table, "")


def _effects(catalogue: Catalogue, record: Record) -> Rows:
    """Of one direct hit on each armour, the weakest first."""
    rows = []
    for armour in (catalogue.record(each) for each in catalogue.ids("armour")):
        if armour.pending:
            continue
        blows = points_of_a_hit(catalogue, record.id, armour.id)
        verdict = judge_hit(catalogue, record.id, armour.id)
        rows.append((-sum(blows.values()), {"armour": armour.id, **blows, "basis": verdict.basis}))
    return [row for _, row in sorted(rows, key=lambda each: each[0])]


def _loadouts(catalogue: Catalogue, aircraft: AircraftSpec) -> Rows:
    return [
        {"name": name, "mass_kg": stores_mass_kg(fit_stores(catalogue, aircraft, name)), "stores": stores}
        for name, stores in catalogue.record(aircraft.equipment).spec(EquipmentSpec).loadouts.items()
    ]
