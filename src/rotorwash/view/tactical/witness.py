"""Remembers which harm to the scenery the player's side has seen, so that the map gives away no other."""

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.missions.cast import Cast
from rotorwash.content.scenery.survey import Building
from rotorwash.protocol.scenery import Mark
from rotorwash.view.knowledge import Knowledge

_PASSED_M, _BURST_M = 800.0, 60.0


class Witness:
    """It counts as seen beside a burst that is known of, close to one of ours, or on a contact in sight."""

    def __init__(self, cast: Cast, buildings: list[Building]) -> None:
        self._buildings = buildings
        units = enumerate(cast.units, len(cast.flyers))
        self._entities = {unit.structure: entity for entity, unit in units if unit.structure >= 0}
        self.clear()

    def clear(self) -> None:
        self.fallen: dict[int, bool] = {}
        """Of each building that is known to be harmed, whether it has collapsed."""
        self.craters: tuple[Mark, ...] = ()
        self._looked_at: tuple[int, int] | None = None

    def follow(self, known: Knowledge) -> None:
        changes = known.frame.scenery
        if (moment := (changes.revision, known.frame.tick // TICKS_PER_SECOND)) == self._looked_at:
            return
        self._looked_at = moment
        truth = {structure: bool(down) for structure, _, down in changes.structures.tolist()}
        fallen = {each: down and truth[each] for each, down in self.fallen.items() if each in truth}
        news = [each for each, down in truth.items() if fallen.get(each) != down]
        craters = list(map(Mark._make, changes.marks[changes.marks["structure"] < 0].tolist()))
        dug = set(self.craters)
        fresh = [each for each in craters if each not in dug]

        seen = _are_seen(
            known,
            [(self._buildings[each].x_m, self._buildings[each].y_m) for each in news]
            + [each[:2] for each in fresh],
        )
        for structure, is_seen in zip(news, seen, strict=False):
            contact = known.find(self._entities.get(structure, -1))
            if is_seen or (contact and (contact.in_sight or contact.destroyed)):
                fallen[structure] = truth[structure]
        dug.update(each for each, is_seen in zip(fresh, seen[len(news) :], strict=True) if is_seen)
        self.fallen, self.craters = fallen, tuple(each for each in craters if each in dug)


def _are_seen(known: Knowledge, places_m: list[tuple[float, float]]) -> NDArray[np.bool]:
    if not places_m:
        return np.zeros(0, bool)
    bursts = known.frame.battle.bursts
    ours = (each for each in known.ours if not each.destroyed)
    eyes = [(known.now.x_m, known.now.y_m, _PASSED_M), *((*each.place_m[:2], _PASSED_M) for each in ours)]
    eyes += [(x_m, y_m, _BURST_M) for x_m, y_m in bursts[bursts["known"] > 0][["x_m", "y_m"]].tolist()]
    (x_m, y_m), (eye_x_m, eye_y_m, reach_m) = np.array(places_m).T[:, :, None], np.array(eyes).T
    seen: NDArray[np.bool] = ((x_m - eye_x_m) ** 2 + (y_m - eye_y_m) ** 2 < reach_m**2).any(axis=1)
    return seen
