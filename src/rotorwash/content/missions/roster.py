"""Gives every entity a name of its own, and finds those that an objective or a trigger speaks of."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count

from rotorwash.content.document import KeyPath
from rotorwash.content.missions.cast import Cast, Flyer, Side, Unit
from rotorwash.content.missions.reader import MissionReader, Named, folded
from rotorwash.content.missions.spec import MissionSpec


def with_unique_names(flyers: Sequence[Flyer], units: Sequence[Unit]) -> Cast:
    """Those that share a name are numbered in the file's order. The player's is never changed."""
    names = [each.name for each in flyers] + [each.name for each in units]
    keys = [folded(name) for name in names]
    uses = Counter(keys)
    numbers = {key: count(2 if key == keys[0] else 1) for key in uses}
    taken = set(uses)
    for index, (name, key) in enumerate(zip(names, keys, strict=True)):
        if uses[key] > 1 and index:
            number = next(each for each in numbers[key] if f"{key} {each}" not in taken)
            names[index] = f"{name} {number}"
            taken.add(f"{key} {number}")
    return Cast(
        tuple(each._replace(name=name) for each, name in zip(flyers, names, strict=False)),
        tuple(each._replace(name=name) for each, name in zip(units, names[len(flyers) :], strict=True)),
    )


class Roster:
    """A name means, in this order: a group as the file names it, one entity, a crowd, or all of a type."""

    def __init__(self, spec: MissionSpec, cast: Cast, is_whole: bool, reader: MissionReader) -> None:
        self.cast = cast
        self._named: Named[tuple[int, ...]] = Named(reader, "unit, aircraft, structure or group")
        self._named.is_whole = is_whole
        groups: dict[str, tuple[str, list[int]]] = {}
        types: dict[str, list[int]] = {}
        written = [each.name for each in (*spec.helicopters, *spec.units)] + [
            each.name for each in spec.structures
        ]
        for entity, each in enumerate(cast.entities):
            types.setdefault(each.aircraft_id if isinstance(each, Flyer) else each.type_id, []).append(entity)
            match each.written_at:
                case ("helicopters" | "units" | "structures" as table, int(index)):
                    if name := getattr(spec, table)[index].name:
                        groups.setdefault(folded(name), (name, []))[1].append(entity)
        singles = ((each.name, [entity]) for entity, each in enumerate(cast.entities))
        for name, entities in (*groups.values(), *singles, *_crowds(cast).items(), *types.items()):
            self._named.add(name, tuple(entities))
        for left_out in () if is_whole else filter(None, written):
            self._named.add(left_out, ())

    @property
    def is_whole(self) -> bool:
        return self._named.is_whole

    def find(self, names: Iterable[str], path: KeyPath) -> tuple[int, ...]:
        # A file may name a crowd of thousands again and again.
        groups = list({id(each): each for each in self._named.find_all(names, path)}.values())
        return groups[0] if len(groups) == 1 else tuple(sorted({each for group in groups for each in group}))


def _crowds(cast: Cast) -> dict[str, list[int]]:
    sides = [each.side for each in cast.entities]
    crowds = {
        "player": list(cast.flight[:1]),
        "flight": list(cast.flight),
        "wingmen": list(cast.flight[1:]),
        "allies": [i for i, side in enumerate(sides) if side == Side.FRIENDLY and i not in cast.flight],
        "enemies": [i for i, side in enumerate(sides) if side == Side.ENEMY],
    }
    return {name: entities for name, entities in crowds.items() if entities}
