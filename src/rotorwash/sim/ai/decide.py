"""The AI's layers, from the top: a task gives a goal, and the steering flies it safely with the holds."""

from rotorwash.base.tables import as_array, column, new_table
from rotorwash.base.units import TICKS_PER_DECISION
from rotorwash.protocol.commands import Command, SetThrottle
from rotorwash.protocol.events import Event
from rotorwash.protocol.frame import Advisory, Caution, HoverUnmet, Readout
from rotorwash.protocol.messages import PLAYER
from rotorwash.protocol.work import ReleaseLoad, StopWork
from rotorwash.sim.ai.airfields import heed_the_tower, with_aeroplanes
from rotorwash.sim.ai.autorotation import autorotate
from rotorwash.sim.ai.carrying.volunteering import volunteer
from rotorwash.sim.ai.goals import stay_down
from rotorwash.sim.ai.going_home import end_errand, mind_needs, service
from rotorwash.sim.ai.hover import hold_hover
from rotorwash.sim.ai.safety import Distances
from rotorwash.sim.ai.seat import DECISIONS_PER_THOUGHT, Seat, first_task
from rotorwash.sim.ai.situation import Situation
from rotorwash.sim.ai.steering import steer_all
from rotorwash.sim.ai.tactics import fight, new_tactics
from rotorwash.sim.ai.tasks import pursue
from rotorwash.sim.combat import status
from rotorwash.sim.instruments.reader import Readings
from rotorwash.sim.model import Model
from rotorwash.sim.state.crews import Crew, Crews, Roster
from rotorwash.sim.state.external import NOTHING
from rotorwash.sim.state.helms import FAR_M, Helm
from rotorwash.sim.state.pilot import Demand
from rotorwash.sim.state.state import State

_CANNOT_CARRY = int(Caution.NO_POWER | Caution.ENGINE_OUT | Caution.TAIL_ROTOR_LOST)
_FROM_A_HOVER = ("hoist", "rope_down", "lift", "deliver")


def new_crews(model: Model) -> Crews:
    flyers = model.cast.flyers
    helms = new_table(Helm, len(flyers))
    column(helms, "formation_rad")[:] = flyers[PLAYER].heading_rad
    column(helms, "endurance_s")[:] = FAR_M
    crews = [Crew(first_task(each), each.group) for each in flyers]
    roster = Roster(crews, separation=model.scenario.mission.spec.separation)
    return Crews(roster, helms, new_tactics(model))


def brief_crews(model: Model, state: State) -> None:
    """Once, when all else stands ready: the pilots size up their aircraft."""
    _steer(model, state)


def decide(model: Model, state: State, readings: Readings) -> tuple[list[Command], list[Event]]:
    commands: list[Command] = []
    events: list[Event] = []
    turn = state.tick // TICKS_PER_DECISION - 1
    thinkers = range(turn % DECISIONS_PER_THOUGHT, len(state.aircraft), DECISIONS_PER_THOUGHT)
    for aircraft in range(len(state.aircraft)) if turn == 0 else thinkers:
        seat = Seat(model, state, readings, aircraft)
        commands += _think(seat)
        events += seat.events
    if _steer(model, state):
        for aircraft in column(state.crews.helms, "is_unsteered").nonzero()[0].tolist():
            commands += _fly_by_hand(model, state, aircraft, readings[aircraft])
    return commands, events


def _think(seat: Seat) -> list[Command]:
    crew, now = seat.crew, seat.now
    helms, is_at_war = seat.state.crews.helms, not seat.model.forces.at_peace
    if not now.alive or (is_at_war and not status.is_alive(seat.state, seat.aircraft)):
        _strike_off(seat, "I'm down.")
        return []
    if is_at_war and not status.is_present(seat.state, seat.aircraft):
        # A reserve waits with full tanks.
        column(seat.state.aircraft, "fuel_kg")[seat.aircraft] = seat.flyer.profile.fuel_kg
        column(helms, "goal")[seat.aircraft] = stay_down()
        return []
    service(seat)
    if not now.autopilot:
        end_errand(crew)
        crew.is_fighting = False
        return []
    if now.cautions & _CANNOT_CARRY and not now.on_ground and seat.deck.load != NOTHING:
        seat.commands.append(ReleaseLoad(aircraft=seat.aircraft))
    if now.torque_available == 0.0:
        _strike_off(seat, "No power. I'm going down.")
        return seat.commands
    mind_needs(seat)
    volunteer(seat)
    goal, commands = fight(seat, pursue(seat, crew.errand or crew.task))
    if airport := seat.model.airport:
        goal = heed_the_tower(seat, airport, goal)
    column(helms, "goal")[seat.aircraft] = goal
    return [*seat.commands, *_stop_stale_work(seat), *commands]


def _stop_stale_work(seat: Seat) -> list[Command]:
    """Work from a hover that it has been called away from. The doors see to themselves."""
    rig, task = seat.state.external.manifest.rigs[seat.aircraft], seat.crew.errand or seat.crew.task
    is_stale = rig.job in _FROM_A_HOVER and not rig.is_stopping and task.stage != "working"
    return [StopWork(aircraft=seat.aircraft)] * is_stale


def _strike_off(seat: Seat, words: str) -> None:
    seat.crew.is_fighting = False
    for task in filter(None, (seat.crew.errand, seat.crew.task)):
        task.place_m = None
        seat.finish(task, words, "stuck")
    column(seat.state.crews.helms, "goal")[seat.aircraft] = stay_down()


def _steer(model: Model, state: State) -> int:
    separation = state.crews.roster.separation
    return steer_all(
        model.airframes,
        model.handlings,
        state.aircraft,
        state.pilots,
        state.crews.helms,
        with_aeroplanes(model.airport, state) if model.airport else new_table(Situation, len(state.aircraft)),
        model.ground,
        model.scenery.skyline,
        Distances(separation.soft_m, separation.firm_m, separation.player_m, separation.vertical_m),
    )


def _fly_by_hand(model: Model, state: State, aircraft: int, now: Readout) -> list[Command]:
    """Autorotation and auto hover set the holds' demand themselves."""
    demands = as_array(state.pilots)["demand"]
    if now.torque_available == 0.0:
        demands[aircraft] = autorotate(now, model.scenery, Demand(*demands.item(aircraft)))
    elif now.auto_hover:
        rig = state.external.manifest.rigs[aircraft]
        spot_m = rig.spot_m if rig.unmet & HoverUnmet.OFF_THE_SPOT or rig.job in ("hoist", "lift") else None
        demands[aircraft] = hold_hover(state.pilots[aircraft], now, model.scenery, TICKS_PER_DECISION, spot_m)
    # With no torque there is nothing for a tail rotor to balance.
    if now.cautions & Caution.TAIL_ROTOR_LOST.value and not now.advisories & Advisory.THROTTLE_CLOSED.value:
        return [SetThrottle(False, aircraft=aircraft)]
    return []
