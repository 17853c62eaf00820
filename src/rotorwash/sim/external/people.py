"""People by themselves: they walk, worsen, are found, and get out of wrecks."""

from rotorwash.base import draws
from rotorwash.base.tables import column
from rotorwash.base.trig import cos, sin
from rotorwash.base.units import TICK_S, TICKS_PER_DECISION
from rotorwash.base.vector import Vec3
from rotorwash.content.missions.cast import Person as Character
from rotorwash.content.missions.cast import Side
from rotorwash.content.missions.places import distance_m
from rotorwash.content.theatres.ground import height_at
from rotorwash.protocol.combat import Casualty
from rotorwash.protocol.events import Event
from rotorwash.protocol.work import CrewDown, Died, Found
from rotorwash.sim.external.deck import Deck
from rotorwash.sim.model import Model
from rotorwash.sim.state.external import Person
from rotorwash.sim.state.state import State
from rotorwash.sim.world.sight import sight_line
from rotorwash.sim.world.world import World

# The missing are seen from the first range if little is in the way. From the second they hear it, and signal.
SEEN_FROM_M, _SIGNAL_FROM_M, _THIN_FOLIAGE_M = 600.0, 200.0, 3.0
_GETS_OUT_S = 10
_FROM_THE_WRECK_M, _APART_RAD = 25.0, 0.09
_A_BRUISE = 0.1


def pace_mps(character: Character, one: Person) -> float:
    return character.kind.borne_mps if one.is_lying else character.kind.walk_mps


def walk(character: Character, one: Person) -> None:
    assert one.goal_m
    step_m = pace_mps(character, one) * TICKS_PER_DECISION * TICK_S
    if (left_m := distance_m((one.x_m, one.y_m), one.goal_m)) <= step_m:
        (one.x_m, one.y_m), one.goal_m = one.goal_m, None
    else:
        one.x_m += (one.goal_m[0] - one.x_m) * step_m / left_m
        one.y_m += (one.goal_m[1] - one.y_m) * step_m / left_m


def worsening_per_s(character: Character, one: Person) -> float:
    """A crew at their stations hold on until they leave them."""
    if not 0.0 < one.injury < 1.0 or one.is_crew or one.where == "safe":
        return 0.0
    return (
        (1.0 - character.injury) / character.lasts_s
        if character.lasts_s
        else 1.0 / character.kind.bleeds_out_s
    )


def worsen(model: Model, state: State) -> list[Event]:
    """By one second."""
    events: list[Event] = []
    for number, one in enumerate(state.external.manifest.people):
        if one.injury and (rate_per_s := worsening_per_s(character := model.cast.people[number], one)):
            one.injury = min(one.injury + rate_per_s, 1.0)
            if one.injury == 1.0:
                events.append(Died(state.tick, f"{character.name} has died of wounds", number))
    return events


def find_the_missing(model: Model, state: State) -> list[Event]:
    people, cast, events = state.external.manifest.people, model.cast, list[Event]()
    for number, one in enumerate(people):
        if not one.is_known and (finder := _finder_of(model, state, one)) is not None:
            party = cast.people[number].party
            found = tuple(
                n for n, each in enumerate(cast.people) if each.party == party and not people[n].is_known
            )
            locate(state, found)
            events.append(Found(state.tick, f"{cast.flyers[finder].name} has found {party}", finder, found))
    return events


def locate(state: State, people: tuple[int, ...]) -> None:
    for each in people:
        state.external.manifest.people[each].is_known = True


def _finder_of(model: Model, state: State, one: Person) -> int | None:
    seen_from_m = min(SEEN_FROM_M, model.scenario.mission.spec.weather.visibility_m)
    for index, (x_m, y_m, z_m) in enumerate(column(state.aircraft, "position_m").tolist()):
        range_m = distance_m((x_m, y_m), (one.x_m, one.y_m))
        if (
            range_m > SEEN_FROM_M
            or model.cast.flyers[index].side != Side.FRIENDLY
            or not state.aircraft[index].alive
        ):
            continue
        head_m = Vec3(one.x_m, one.y_m, height_at(model.ground, one.x_m, one.y_m) + 1.5)
        if range_m <= _SIGNAL_FROM_M or (
            range_m <= seen_from_m
            and sight_line(World(model.scenery, state.scenery), Vec3(x_m, y_m, z_m), head_m, -1)
            < _THIN_FOLIAGE_M
        ):
            return index
    return None


def sit_out_a_wreck(deck: Deck) -> None:
    """Each second that an aircraft is down for good and still. The blow is felt in the first."""
    rig = deck.rig
    if rig.grounded_s == 0:
        _feel_the_crash(deck)
    rig.grounded_s += 1
    if rig.grounded_s >= _GETS_OUT_S:
        rig.is_abandoned = True
        if deck.flyer.side == Side.FRIENDLY:
            _get_out(deck)


def _aboard(deck: Deck) -> list[int]:
    return [n for n, each in enumerate(deck.people) if each.aircraft == deck.aircraft]


def _feel_the_crash(deck: Deck) -> None:
    aircraft, cabin = deck.state.aircraft[deck.aircraft], deck.flyer.equipment.cabin
    span_mps = max(cabin.fatal_crash_mps - cabin.harmless_crash_mps, 1.0)
    share, wounded, killed = float(aircraft.impact_mps - cabin.harmless_crash_mps) / span_mps, 0, 0
    for number in _aboard(deck):
        one, injury = (
            deck.people[number],
            share * (1.0 + 0.5 * draws.draw(int(aircraft.seed), draws.CRASHES, number, 0)),
        )
        if injury > _A_BRUISE and one.injury < 1.0:
            was_fit, one.injury = one.injury == 0.0, min(one.injury + injury, 1.0)
            wounded, killed = wounded + (was_fit and one.injury < 1.0), killed + (one.injury == 1.0)
    if (wounded or killed) and deck.flyer.side == Side.FRIENDLY:
        text = f"The crash of {deck.flyer.name} has killed {killed} and wounded {wounded}"
        deck.events.append(Casualty(deck.state.tick, text, deck.aircraft, wounded, killed))


def _get_out(deck: Deck) -> None:
    """They wait a little way off, with their dead."""
    aboard, (x_m, y_m) = _aboard(deck), deck.here
    for place, number in enumerate(aboard):
        deck.put_off(number, deck.here)
        way_rad, one = deck.now.heading_rad + 1.0 + _APART_RAD * place, deck.people[number]
        one.goal_m, one.is_stranded = (
            (x_m + _FROM_THE_WRECK_M * sin(way_rad), y_m + _FROM_THE_WRECK_M * cos(way_rad)),
            True,
        )
    killed = [deck.people[each].health for each in aboard].count("killed")
    survivors = len(aboard) - killed
    text = f"{deck.flyer.name}: {survivors} alive at the wreck, waiting for rescue"
    text = text if survivors else f"There are no survivors from {deck.flyer.name}"
    deck.events.append(CrewDown(deck.state.tick, text, deck.aircraft, survivors, killed))
