"""Resolves each ally's and enemy's policy: the mission's default, then its type's, then its own."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rotorwash.base.errors import quoted, suggestion
from rotorwash.content.document import KeyPath
from rotorwash.content.missions.cast import Policy
from rotorwash.content.missions.reader import MissionReader, folded
from rotorwash.content.missions.spec import Force, MissionPolicy, PolicySpec
from rotorwash.content.techref.catalogue import Catalogue
from rotorwash.content.techref.loadout import USUAL, Loadout

_AUTHOR = "MISSION_AUTHOR"
_ONLY_THE_AUTHOR = "only the mission's author sets how allies and enemies are armed and behave"


class Resolved(NamedTuple):
    policy: Policy
    """All but its loadout, which depends on what the type can carry."""
    loadout: Loadout
    loadout_at: KeyPath | None
    """Where it was asked for. It is None for the mission's default, which not every type need have."""


class Policies:
    def __init__(self, spec: MissionPolicy, catalogue: Catalogue, reader: MissionReader) -> None:
        self._default, self._reader = spec, reader
        self._by_type: dict[str, tuple[PolicySpec, KeyPath]] = {}
        self.refuse_other_authority(spec, ("policy",))
        types = {*catalogue.ids("aircraft"), *catalogue.ids("vehicle")}
        for key, override in spec.types.items():
            path = ("policy", "types", key)
            self.refuse_other_authority(override, path)
            if folded(key) not in types:
                reader.refuse(path, f"no aircraft or vehicle is called {quoted(key)}{suggestion(key, types)}")
            elif folded(key) in self._by_type:
                reader.refuse(path, "this type is given twice")
            self._by_type[folded(key)] = override, path

    def resolve(self, type_id: str, force: Force, path: KeyPath) -> Resolved:
        layers: list[tuple[PolicySpec | Force, KeyPath | None]] = [(self._default, None)]
        layers += [self._by_type.get(type_id, (PolicySpec(), None)), (force, path)]
        chosen: dict[str, Any] = {}
        loadout: Loadout = USUAL
        loadout_at = None
        for layer, at in layers:
            chosen |= {
                key: value for key in ("skill", "rules", "behaviour") if (value := getattr(layer, key))
            }
            if layer.loadout is not None:
                loadout, loadout_at = layer.loadout, (*at, "loadout") if at else None
        return Resolved(Policy(**chosen), loadout, loadout_at)

    def refuse_other_authority(self, spec: PolicySpec | Force, path: KeyPath) -> None:
        if spec.authority and spec.authority.upper() != _AUTHOR:
            cause = f'{quoted(spec.authority)} is refused: {_ONLY_THE_AUTHOR}, so this is always "{_AUTHOR}"'
            self._reader.refuse((*path, "authority"), cause)
        if spec.player_editable:
            cause = f"true is refused: {_ONLY_THE_AUTHOR}; the player commands only [[wingmen]]"
            self._reader.refuse((*path, "player_editable"), cause)


def loadout_name(loadout: Loadout) -> str:
    if isinstance(loadout, Mapping):
        return ", ".join(f"{pylon}: {weapon}".casefold() for pylon, weapon in loadout.items()) or "clean"
    return loadout.casefold()
