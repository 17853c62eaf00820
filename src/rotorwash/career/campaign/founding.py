"""Begins a campaign: finds a sector of the theatre, and digs the enemy in along it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rotorwash.base.draws import GREATEST_SEED
from rotorwash.base.errors import InputError
from rotorwash.base.trig import PI
from rotorwash.base.units import DEGREE
from rotorwash.career.campaign.state import NO_SITE, Base, Building, Campaign, Site, Troop
from rotorwash.content.missions.places import Point, distance_m, honeycomb, offset
from rotorwash.content.techref.catalogue import Catalogue, load_catalogue
from rotorwash.content.theatres.theatre import load_theatre
from rotorwash.generate import words
from rotorwash.generate.dice import Dice
from rotorwash.generate.draft import Draft
from rotorwash.generate.flight import fits_at
from rotorwash.generate.kinds.sites import GROUPS, WORKS, WORKS_APART_M
from rotorwash.generate.land import Land, UnsuitableError
from rotorwash.generate.levels import Level
from rotorwash.generate.sortie import ATTEMPTS, first_draft, level_called, overview_of

# Ahead of home and to the right, in shares of the reach. The last is the headquarters.
_PATTERN = ((1.08, 0.0), (0.96, -0.52), (0.96, 0.52), (1.55, -0.36), (1.55, 0.36), (1.95, 0.0))
_FIRST_LINE, _FEWEST_SITES = 3, 3
_APART = 0.42
_LEAST_APART_M = 900.0
_SECTORS_COMPARED = 4
_STEP_M = 100.0
_THIN_AIR_M = 700.0
"""A flight must hover this far above a site, for the hills on the way and for a hot day."""
_HEADQUARTERS = (
    "headquarters",
    ("radio-mast", "warehouse", "tent", "tent", "watchtower"),
    "btr-70",
    "commands the whole sector",
)
_NAMES = ("Blackthorn", "Cairn", "Dunmore", "Harrow", "Kiln", "Marl", "Nettle", "Quarry", "Shale", "Tarn")
_FEATURES = ("Bridge", "Mill", "Ford", "Lodge", "Wells", "Corner")
_OPERATIONS = ("Meridian", "Tempest", "Lattice", "Harvest", "Vanguard", "Solstice", "Compass", "Threshold")


def begin_campaign(theatre: str, difficulty: str = "standard", seed: int = 1) -> Campaign:
    level, loaded, catalogue = level_called(difficulty), load_theatre(theatre), load_catalogue()
    if not 0 <= seed <= GREATEST_SEED:
        raise InputError("", "seed", f"must be from 0 to {GREATEST_SEED}, not {seed}")
    try:
        draft, points = _sector(overview_of(loaded, catalogue), seed, level, catalogue)
    except UnsuitableError as error:
        raise InputError(theatre, "", f"no campaign fits this theatre, because {error}") from None
    dice, home = draft.dice, draft.home
    garrisons = _Garrisons(draft, points)
    return Campaign(
        loaded.reference,
        level.name,
        seed,
        f"{dice.pick(words.MOODS)} {dice.pick(_OPERATIONS)}",
        Base(*home, f"{dice.pick(words.BASES)} Base"),
        float(round(words.bearing_rad(home, draft.site) / DEGREE) % 360),
        float(round(distance_m(home, draft.site))),
        tuple(garrisons.sites),
        tuple(garrisons.troops),
        tuple(garrisons.buildings),
        (),
        (),
    )


def _sector(overview: Land, seed: int, level: Level, catalogue: Catalogue) -> tuple[Draft, list[Point]]:
    """Of the first few that will do, the one whose sites lie nearest to the pattern."""
    found: list[tuple[float, Draft, list[Point]]] = []
    reasons: Counter[str] = Counter()
    for attempt in range(ATTEMPTS):
        try:
            draft = _widened(first_draft(Dice(seed, 1 + attempt), overview, attempt, level, catalogue))
            placed = list(_sites(draft))
            if len(placed) < _FEWEST_SITES:
                raise UnsuitableError(f"it has no room for {words.number(_FEWEST_SITES)} sites and a base")
            points = [point for point, _ in placed]
            # Where all the ground is high, the later attempts make do with less in hand.
            in_hand_m = _THIN_AIR_M * (1.0 - attempt / ATTEMPTS)
            fits_at(catalogue, max(map(draft.land.altitude_m, points)) + in_hand_m, None)
            found.append((sum(round(astray_m) for _, astray_m in placed) - 1e5 * len(placed), draft, points))
        except UnsuitableError as error:
            reasons[str(error)] += 1
        if len(found) == _SECTORS_COMPARED:
            break
    if not found:
        raise UnsuitableError(reasons.most_common(1)[0][0])
    _, draft, points = min(found, key=lambda each: each[0])
    deepest = max(points, key=lambda each: distance_m(each, draft.home))
    return draft, [*(each for each in points if each != deepest), deepest]


def _widened(draft: Draft) -> Draft:
    """With land for the whole sector."""
    reach_m = distance_m(draft.home, draft.site)
    middle = offset(draft.home, draft.homeward_rad + PI, 1.4 * reach_m, 0.0)
    land = Land(draft.land.scenery, middle, 1.2 * reach_m, _STEP_M)
    return Draft(draft.dice, land, draft.level, draft.catalogue, draft.site, draft.home)


def _sites(draft: Draft) -> Iterator[tuple[Point, float]]:
    """Each with how far it is from where the pattern would have it."""
    land, home, axis_rad = draft.land, draft.home, draft.homeward_rad + PI
    reach_m = distance_m(home, draft.site)
    free = land.ring(home, 0.95 * reach_m, 2.2 * reach_m) & land.sector(home, axis_rad, 0.22 * PI)
    for ahead, right in _PATTERN:
        ideal = offset(home, axis_rad, ahead * reach_m, right * reach_m)
        for share in (0.1, 0.25, 0.6):
            if point := land.open_site(draft.dice, free & land.ring(ideal, 0.0, share * reach_m)):
                free &= land.range_m(point) > max(_APART * reach_m, _LEAST_APART_M)
                draft.take(point)
                yield point, distance_m(point, ideal)
                break


class _Garrisons:
    def __init__(self, draft: Draft, points: Sequence[Point]) -> None:
        self._draft, dice, more = draft, draft.dice, draft.level.more
        self.sites: list[Site] = []
        self.troops: list[Troop] = []
        self.buildings: list[Building] = []
        groups, works, names = dice.shuffled(GROUPS), dice.shuffled(WORKS), dice.shuffled(_NAMES)
        for index, point in enumerate(points):
            is_last = index == len(points) - 1
            is_known = index < _FIRST_LINE or is_last
            if is_last or index % 2:
                what, buildings, vehicle, why = _HEADQUARTERS if is_last else works.pop()
                self._build(index, point, buildings)
                yard = offset(point, draft.homeward_rad, 2.0 * WORKS_APART_M, 0.0)
                self._station(index, yard, [vehicle, *["truck"] * (1 + more)], 30.0, is_known)
            else:
                what, types, why = groups.pop()
                main = [*types, *types[-1:] * more] or draft.armour(3 + more)
                self._station(index, point, main, 55.0, is_known)
            self._guard(point, is_known)
            name = f"{names.pop()} {dice.pick(_FEATURES)}"
            self.sites.append(Site(*point, name, what.lower(), why, is_known, 0))

    def _build(self, site: int, centre: Point, types: Sequence[str]) -> None:
        heading_rad = self._draft.homeward_rad
        for kind, (ahead, right) in zip(types, honeycomb(len(types)), strict=True):
            plot = offset(centre, heading_rad, ahead * WORKS_APART_M, right * WORKS_APART_M)
            self.buildings.append(Building(*whole(plot), kind, degrees(heading_rad), site, 0.0))

    def _station(self, site: int, centre: Point, types: Sequence[str], gap_m: float, is_known: bool) -> None:
        dice = self._draft.dice
        facing_rad = self._draft.homeward_rad + dice.between(-0.25, 0.25) * PI
        for kind, spot in zip(types, honeycomb(len(types)), strict=True):
            ahead_m, right_m = (gap_m * (each + dice.between(-0.15, 0.15)) for each in spot)
            post = whole(offset(centre, facing_rad, ahead_m, right_m))
            self.troops.append(Troop(*post, kind, degrees(facing_rad), site, is_known, True))

    def _guard(self, centre: Point, is_known: bool) -> None:
        """Sites cover one another, so each has less than a lone one would; the more so where they crowd."""
        draft = self._draft
        count = max(len(draft.level.defences) - 1 - (draft.scale < 0.7), 1)
        for choices in draft.dice.shuffled(draft.level.defences)[:count]:
            point = draft.site_near(centre, 300.0, 700.0)
            if point and (kind := draft.harmless_to_base(choices, point)):
                self._station(
                    NO_SITE, point, [kind], 0.0, is_known and draft.dice.chance(draft.level.briefed)
                )


def whole(point: Point) -> Point:
    """To the metre, as a mission's file has it."""
    return float(round(point[0])), float(round(point[1]))


def degrees(heading_rad: float) -> float:
    return float(round(heading_rad / DEGREE) % 360)
