"""A mission's objectives, resolved to entities and places."""

from typing import NamedTuple

from rotorwash.base.errors import quoted
from rotorwash.content.document import KeyPath
from rotorwash.content.missions.cast import Cargo, Flyer, Person, Side, Unit
from rotorwash.content.missions.consignment import Consignment, why_not_carried
from rotorwash.content.missions.places import Area, Point, in_words, is_given
from rotorwash.content.missions.plan import Survey
from rotorwash.content.missions.reader import MissionReader, Named
from rotorwash.content.missions.roster import Roster
from rotorwash.content.missions.script_spec import ObjectiveSpec
from rotorwash.content.missions.step_spec import StepSpec
from rotorwash.content.missions.steps import Step, Syllabus
from rotorwash.content.missions.terms import BOUND_FOR_A_PLACE, CARRYING, AnyKind, ObjectiveKind

_PRIMARY_SCORE, _SECONDARY_SCORE, _STEP_SCORE = 100, 50, 10
_RADIUS_M = 300.0
_FLIGHT_RADIUS_M = 400.0
"""Only one aircraft can take a pad's centre. The others land or hover well apart, round about it."""
_VERBS: dict[ObjectiveKind, str] = {"point_attack": "Attack", "land": "Land at"}
_TAKEN_BY: dict[str, tuple[ObjectiveKind, ...]] = {
    "against": ("defend",),
    "hold_s": ("defend", "reach", "land", "reconnoitre"),
}


class Objective(NamedTuple):
    kind: AnyKind
    title: str
    primary: bool
    entities: tuple[int, ...]
    """Those to destroy, spot, escort or defend; for `reach` and `land`, those who must get there.
    It is empty for a place to reconnoitre or to defend."""
    needed: int
    """How many of them."""
    place_m: Point | None
    """Where the briefing puts it: the place that is given, or else where its entities start."""
    radius_m: float
    """Above 0 where the place counts in judging it. With 0, `intercept` and `escort` go by their entities'
    own routes' ends. To `intercept`, the place is where they must not get."""
    hidden: bool = False
    """Until a trigger adds it."""
    after: tuple[int, ...] = ()
    """Objectives that must be met first, unless they are still hidden."""
    against: tuple[int, ...] = ()
    """To `defend`: the attackers."""
    hold_s: float = 0.0
    time_limit_s: float = 0.0
    """From when it is given. 0 is none."""
    score: int = 0
    place_name: str = ""
    intruders: tuple[int, ...] = ()
    """To `defend` a place: those that must be kept out of it."""
    # What the kinds that carry speak of, in place of entities. An objective has one or the other.
    people: tuple[int, ...] = ()
    loads: tuple[int, ...] = ()
    step: Step | None = None

    @property
    def lasts_to_the_end(self) -> bool:
        """A defence with no end of its own is met when all else that is primary has been."""
        return self.kind == "defend" and not self.against and not self.hold_s


class Tasking:
    def __init__(
        self,
        specs: tuple[ObjectiveSpec, ...],
        steps: tuple[StepSpec, ...],
        survey: Survey,
        roster: Roster,
        consignment: Consignment,
        reader: MissionReader,
    ) -> None:
        self._survey, self._roster, self._consignment, self._reader = survey, roster, consignment, reader
        self.named: Named[int] = Named(reader, "objective")
        self.named.is_whole = reader.is_sound(("objectives",))
        self.objectives: list[Objective] = []
        for index, spec in enumerate(specs):
            path = ("objectives", index)
            self.objectives.append(self._resolve(spec, path))
            if spec.name:
                self.named.add(spec.name, index, (*path, "name"))
            self.named.add(self.objectives[-1].title, index)
            self.named.is_whole &= not reader.has_faulty_key(path)
        syllabus = Syllabus(survey.places, roster, self.named, reader)
        for index, each in enumerate(steps):
            self._add_step(syllabus.step(each, ("steps", index)), is_first=not index)
            self.named.is_whole &= not reader.has_faulty_key(("steps", index))
        if specs and not steps and not any(each.primary for each in specs):
            reader.refuse(("objectives",), "none is primary, so the mission could not be won")

    def _add_step(self, step: Step, is_first: bool) -> None:
        """The steps of a lesson are primary objectives, each after the one before."""
        area, number = step.check.area, len(self.objectives)
        place_m = area[1:3] if area else self._middle_of(step.check.destroyed or step.check.targets)
        after = () if is_first else (number - 1,)
        self.objectives.append(
            Objective(
                "step", step.spec.title, True, (), 0, place_m, 0.0, after=after, score=_STEP_SCORE, step=step
            )
        )
        self.named.add(step.spec.title, number)

    def _resolve(self, spec: ObjectiveSpec, path: KeyPath) -> Objective:
        is_carrying = spec.kind in CARRYING or not self._reader.is_sound((*path, "kind"))
        entities = () if is_carrying else self._roster.find(spec.targets, (*path, "targets"))
        area = self._area(spec, entities, path)
        if not self._reader.is_sound((*path, "kind")):
            return Objective(spec.kind, spec.title or "", spec.primary, (), 0, None, 0.0)
        for key, kinds in _TAKEN_BY.items():
            if getattr(spec, key) and spec.kind not in kinds:
                self._reader.refuse((*path, key), f"only these kinds take it: {', '.join(kinds)}")
        if is_carrying:
            return self._carrying(spec, area, path)
        if spec.targets:
            entities = self._fit_for(spec, entities, (*path, "targets"))
        else:
            entities = self._implied(spec, area, path)
        if spec.hold_s and spec.kind == "reconnoitre" and entities:
            self._reader.refuse((*path, "hold_s"), "there are enemies to spot here, so no stay is needed")
        if spec.count and spec.count > len(entities) and self._is_fully_known(path):
            self._reader.refuse(
                (*path, "count"), f"is {spec.count}, and there are only {len(entities)} targets"
            )
        subject = ", ".join(spec.targets) if spec.targets and spec.kind not in ("reach", "land") else ""
        subject = subject or (area.name if area else "")
        against = self._roster.find(spec.against, (*path, "against"))
        return Objective(
            spec.kind,
            spec.title or f"{_VERBS.get(spec.kind, spec.kind.capitalize())} {subject}"[:80],
            spec.primary,
            entities,
            spec.count or len(entities),
            area[1:3] if area else self._middle_of(entities),
            area.radius_m if area else 0.0,
            spec.hidden,
            self._after(spec, path),
            against,
            spec.hold_s or 0.0,
            spec.time_limit_s or 0.0,
            _score(spec),
            area.name if area else "",
            (against or self._mobile_enemies()) if area and spec.kind == "defend" else (),
        )

    def _carrying(self, spec: ObjectiveSpec, area: Area | None, path: KeyPath) -> Objective:
        people, loads = self._consignment.find(spec.targets, (*path, "targets"))
        cast, count = self._consignment.cast, len(people) + len(loads)
        if not spec.targets:
            self._reader.lacks(path, "give `targets`, the names of `people` or `cargo`")
        elif cause := why_not_carried(spec.kind, people, loads, cast, self._survey.plan):
            self._reader.refuse((*path, "targets"), cause)
        elif spec.count and spec.count > count and self._is_fully_known(path):
            self._reader.refuse((*path, "count"), f"is {spec.count}, and there are only {count} targets")
        if spec.kind in BOUND_FOR_A_PLACE and not area:
            self._reader.lacks(path, 'give the place to take them to, such as `at = "Bridge"`')
        if spec.kind == "rescue" and not area and any(cast.people[each].is_missing for each in people):
            self._reader.lacks(path, "they are `missing`, so give the place to search, and its `radius_m`")
        starts: list[Cargo | Person] = [
            *(cast.cargo[each] for each in loads),
            *(cast.people[each] for each in people),
        ]
        verb = spec.kind.replace("_", " ").capitalize()
        where = f" at {area.name}" if area and spec.kind in BOUND_FOR_A_PLACE else ""
        return Objective(
            spec.kind,
            spec.title or f"{verb} {', '.join(spec.targets)}{where}"[:80],
            spec.primary,
            (),
            spec.count or count,
            area[1:3] if area else next(((each.x_m, each.y_m) for each in starts), None),
            area.radius_m if area else 0.0,
            spec.hidden,
            self._after(spec, path),
            time_limit_s=spec.time_limit_s or 0.0,
            score=_score(spec),
            place_name=area.name if area else "",
            people=people,
            loads=loads,
        )

    def _mobile_enemies(self) -> tuple[int, ...]:
        """On the ground: a place is not lost because a helicopter flies over it."""
        return tuple(
            entity
            for entity, each in enumerate(self._roster.cast.entities)
            if isinstance(each, Unit) and each.side == Side.ENEMY and each.speed_mps
        )

    def _is_fully_known(self, path: KeyPath) -> bool:
        return (
            self._roster.is_whole
            and self._reader.is_sound(path)
            and self._reader.is_flawless((*path, "targets"))
        )

    def _area(self, spec: ObjectiveSpec, entities: tuple[int, ...], path: KeyPath) -> Area | None:
        places, name = self._survey.places, spec.at
        if is_given(spec):
            point = places.metres(spec, path)
        elif spec.kind == "land":
            name, point = self._survey.plan.route[-1].name, self._survey.plan.points_m[-1]
        else:
            return None
        named = places.named.get(name or "")
        usual_m = named.radius_m if named else _RADIUS_M
        roles = [
            self._roster.cast.flyers[each].role for each in entities if each < len(self._roster.cast.flyers)
        ]
        if spec.kind in ("land", "reach") and (len(roles) > 1 or "wingman" in roles):
            usual_m = max(usual_m, _FLIGHT_RADIUS_M)
        radius_m = spec.radius_m or usual_m
        return Area(named.name if named and named[1:3] == point else in_words(point), *point, radius_m)

    def _implied(self, spec: ObjectiveSpec, area: Area | None, path: KeyPath) -> tuple[int, ...]:
        """With no `targets`: the player for going somewhere, and else the enemies that stand in the place."""
        if not area or spec.kind in ("intercept", "escort"):
            wanted = {"intercept": "`targets`", "escort": "`targets`", "reach": "a place"}
            example = 'such as `at = "Bridge"`' if spec.kind == "reach" else "the names of units or aircraft"
            self._reader.lacks(path, f"give {wanted.get(spec.kind, 'a place or `targets`')}, {example}")
            return ()
        if spec.kind in ("reach", "land"):
            return self._roster.cast.flight[:1]
        if spec.kind == "defend":
            return ()
        within = tuple(
            entity
            for entity, each in enumerate(self._roster.cast.entities)
            if each.side == Side.ENEMY and not each.reserve and area.holds(each.x_m, each.y_m)
        )
        if not within and spec.kind != "reconnoitre" and self._roster.is_whole:
            cause = f"no enemy stands within {area.radius_m:,.0f} m of {area.name}"
            self._reader.lacks(path, f'{cause}; name `targets`, or give a structure there `side = "enemy"`')
        return within

    def _fit_for(self, spec: ObjectiveSpec, entities: tuple[int, ...], path: KeyPath) -> tuple[int, ...]:
        """A type that both sides have means only those of the side that makes sense."""
        cast = self._roster.cast.entities
        is_hostile = spec.kind in ("destroy", "point_attack", "intercept", "reconnoitre")
        wrong_side = Side.FRIENDLY if is_hostile else Side.ENEMY
        kept = tuple(each for each in entities if cast[each].side != wrong_side)
        if entities and not kept and self._reader.is_flawless(cast[entities[0]].written_at):
            name = quoted(cast[entities[0]].name)
            self._reader.refuse(path, f"{name} is {wrong_side.name.lower()}; check its `side`, or the `kind`")
        for each in (cast[entity] for entity in kept):
            if (unfit := _why_unfit(spec, each)) and self._reader.is_flawless(each.written_at):
                self._reader.refuse(path, f"{quoted(each.name)} {unfit}")
        return kept

    def _after(self, spec: ObjectiveSpec, path: KeyPath) -> tuple[int, ...]:
        """Only those above it can be named, so none can wait for itself."""
        if spec.after or spec.kind != "land" or not spec.primary:
            return tuple(self.named.find_all(spec.after, (*path, "after"), "above this one "))
        above = enumerate(self.objectives)
        return tuple(index for index, each in above if each.primary and not each.lasts_to_the_end)

    def _middle_of(self, entities: tuple[int, ...]) -> Point | None:
        """The start of the one nearest their middle, which in a scattered group is still where one stands."""
        starts = [self._roster.cast.entities[each] for each in entities]
        if not starts:
            return None
        x_m, y_m = (
            sorted(values)[len(starts) // 2] for values in zip(*((e.x_m, e.y_m) for e in starts), strict=True)
        )
        nearest = min(starts, key=lambda each: abs(each.x_m - x_m) + abs(each.y_m - y_m))
        return nearest.x_m, nearest.y_m


def _score(spec: ObjectiveSpec) -> int:
    return (_PRIMARY_SCORE if spec.primary else _SECONDARY_SCORE) if spec.score is None else spec.score


def _why_unfit(spec: ObjectiveSpec, entity: Flyer | Unit) -> str:
    if isinstance(entity, Flyer):
        return ""
    if spec.kind == "land":
        return "is not an aircraft"
    if spec.kind in ("intercept", "escort", "reach") and not entity.route_m:
        return "has no `route`, so it goes nowhere"
    return ""
