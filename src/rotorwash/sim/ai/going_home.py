"""Going home for want of fuel or ammunition, or with heavy damage, and being serviced there."""

from rotorwash.base.tables import column
from rotorwash.base.trig import hypot
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.missions.places import Point
from rotorwash.content.missions.terms import CARRYING
from rotorwash.protocol.frame import Caution
from rotorwash.protocol.messages import PLAYER
from rotorwash.sim.ai.goals import CRUISE_MPS
from rotorwash.sim.ai.landing import take_spot
from rotorwash.sim.ai.seat import THOUGHT_TICKS, Seat
from rotorwash.sim.ai.tasks import path_m
from rotorwash.sim.ai.weaponry import is_gunship
from rotorwash.sim.combat import status
from rotorwash.sim.instruments.reader import is_at_rest
from rotorwash.sim.state.crews import Crew, Need, Task
from rotorwash.sim.state.helms import FAR_M

EXCUSES: dict[Need, str] = {
    "fuel": "Low on fuel",
    "ammunition": "Out of ammunition",
    "damage": "Badly damaged",
}
SERVICE_S = 30.0
RESERVE_S = 240.0
_DETOURS, _APPROACH_S = 1.2, 100.0
# With so little left it must be landing, wherever it is. On the ground it then stops its engines.
_LAST_CHANCE_S, _SHUT_DOWN_S = 330.0, 150.0
_FIELD_SEARCHES_M = (1000.0, 4000.0)
_HEAVY_DAMAGE = 0.6
_BEYOND_A_BASE_M = 400.0
_WORTH_REFUELLING, _LEAST_REFILL = 0.85, 0.5


def flying_s(seat: Seat, distance_m: float) -> float:
    """To fly so far into the wind, and land."""
    now = seat.now
    speed_mps = min(CRUISE_MPS, now.top_speed_mps) - hypot(
        now.steady_wind_east_mps, now.steady_wind_north_mps
    )
    return _DETOURS * distance_m / max(speed_mps, 10.0) + _APPROACH_S


def bases(seat: Seat) -> list[Point]:
    return [pad[1:3] for pad in seat.model.plan.pads if pad.rearms and pad.side == seat.flyer.side]


def homes(seat: Seat) -> list[Point]:
    """Its side's bases, or else the end of its route."""
    return bases(seat) or [seat.flyer.route[-1][1:3]]


def mind_needs(seat: Seat) -> None:
    crew, now, endurance_s = seat.crew, seat.now, seat.endurance_s
    if crew.need is None or (crew.need != "fuel" and endurance_s < _LAST_CHANCE_S):
        home = min(homes(seat), key=seat.range_m)
        if need := _need(seat, home, endurance_s):
            is_withdrawing = need == "damage" and seat.aircraft == PLAYER
            break_off(seat, need, seat.flyer.route[-1][1:3] if is_withdrawing else home)
    if crew.errand is None or crew.need != "fuel":
        return
    if is_at_rest(now) and endurance_s < _SHUT_DOWN_S and not _is_at_base(seat):
        seat.state.aircraft[seat.aircraft].engines_running = 0.0
    elif crew.errand.duty == "home" and endurance_s < _LAST_CHANCE_S:
        _divert_if_short(seat, crew.errand, endurance_s)


def service(seat: Seat) -> None:
    """Whoever is flying, an aircraft that stands at one of its side's bases is rearmed and refuelled."""
    crew, now = seat.crew, seat.now
    is_waiting = is_at_rest(now) and _is_at_base(seat) and _is_in_want(seat)
    crew.serviced_ticks = crew.serviced_ticks + THOUGHT_TICKS if is_waiting else 0
    if crew.serviced_ticks < SERVICE_S * TICKS_PER_SECOND:
        return
    crew.serviced_ticks = 0
    if seat.flyer.profile.stores:
        status.rearm(seat.model, seat.state, seat.aircraft)
    seat.state.aircraft[seat.aircraft].fuel_kg = max(now.fuel_kg, _refill_kg(seat))
    column(seat.state.crews.helms, "endurance_s")[seat.aircraft] = FAR_M
    # The player's seat has yet to land where its route ends.
    is_back = crew.need not in (None, "damage") and (seat.aircraft == PLAYER or not _is_crippled(seat))
    rejoins = " Rejoining." if is_back and crew.task.duty == "formation" else ""
    seat.say(("Rearmed and refuelled." if seat.flyer.profile.stores else "Refuelled.") + rejoins, "report")
    if is_back:
        end_errand(crew)
    elif crew.need:
        crew.need = "damage"


def end_errand(crew: Crew) -> None:
    """An order to go home that the errand was answering for falls to the task again."""
    crew.task.is_owed |= bool(crew.errand and crew.errand.is_owed)
    crew.errand = crew.need = crew.task.place_m = crew.task.gate_m = None


def _need(seat: Seat, home: Point, endurance_s: float) -> Need | None:
    now, route = seat.now, seat.flyer.route
    is_low = endurance_s < flying_s(seat, seat.range_m(home)) + RESERVE_S
    is_spent = not status.has_ammunition(seat.state, seat.aircraft) and is_gunship(seat.flyer)
    if seat.aircraft == PLAYER:
        # The mission ends with its route, so the player's seat leaves that only when it must or can rearm.
        left_m = path_m(seat, [each[1:3] for each in route[now.waypoint :]]) if is_low else 0.0
        if is_low and endurance_s < flying_s(seat, left_m) + 0.5 * RESERVE_S:
            return "fuel"
        if seat.state.crews.tactics.leads and seat.model.scenario.objectives and _is_crippled(seat):
            return "damage"
        can_rearm = is_spent and bases(seat) and now.waypoint < len(route) - 1 and not _is_crippled(seat)
        return "ammunition" if can_rearm else None
    if is_low:
        return "fuel"
    return "damage" if _is_crippled(seat) else "ammunition" if is_spent else None


def break_off(seat: Seat, need: Need, home: Point) -> None:
    crew, was_going = seat.crew, seat.crew.errand
    if need == crew.need:
        return
    crew.need, crew.errand = need, was_going or Task("home", [home], progress_tick=seat.state.tick)
    if crew.task.duty == "home" and crew.task.is_owed:
        crew.errand.is_owed, crew.task.is_owed = True, False
    elif crew.task.is_owed:
        seat.finish(crew.task, f"{EXCUSES[need]}. Breaking off for home.", "stuck")
    else:
        seat.say(f"{EXCUSES[need]}. Going home.", "report")
    if crew.task.duty in CARRYING or (seat.flyer.role == "wingman" and crew.task.duty != "home"):
        seat.resume()


def _divert_if_short(seat: Seat, errand: Task, endurance_s: float) -> None:
    if endurance_s > flying_s(seat, seat.range_m(errand.points_m[-1])) + 30.0:
        return
    field = Task("land", [seat.here], progress_tick=seat.state.tick)
    if seat.now.on_ground:
        field.place_m = seat.here
    elif not take_spot(seat, field, seat.here, _FIELD_SEARCHES_M):
        return
    if field.place_m and seat.range_m(field.place_m) + _BEYOND_A_BASE_M < seat.range_m(errand.points_m[-1]):
        seat.finish(errand, "I can't make it home.", "stuck")
        seat.say("Not enough fuel to get home. Putting down in a field.", "report")
        seat.crew.errand = field


def _is_crippled(seat: Seat) -> bool:
    is_hit = not seat.model.forces.at_peace and status.damage_of(seat.state, seat.aircraft) >= _HEAVY_DAMAGE
    return is_hit or bool(seat.now.cautions & Caution.ENGINE_OUT.value)


def _is_at_base(seat: Seat) -> bool:
    return any(seat.range_m(each) < _BEYOND_A_BASE_M for each in bases(seat))


def _is_in_want(seat: Seat) -> bool:
    if seat.crew.need in ("fuel", "ammunition") or seat.now.fuel_kg < _WORTH_REFUELLING * _refill_kg(seat):
        return True
    return status.is_short_of_rounds(seat.model, seat.state, seat.aircraft)


def _refill_kg(seat: Seat) -> float:
    """What it set out with, or half its tanks if it can lift that."""
    profile, mass = seat.flyer.profile, seat.flyer.aircraft.mass
    return max(profile.fuel_kg, min(_LEAST_REFILL * mass.fuel_kg, mass.greatest_kg - profile.dry_mass_kg))
