"""The compiled part of a tick: loads swing, pilots move the controls, aircraft fly, and the gyro steps."""

from rotorwash.base.kernel import entry, kernel
from rotorwash.base.tables import Table
from rotorwash.base.units import TICK_S
from rotorwash.base.vector import store, vec
from rotorwash.content.theatres.ground import Ground
from rotorwash.protocol.feel import GYRO_TICKS
from rotorwash.sim.control.avoidance import avoid_ground
from rotorwash.sim.control.handling import Handling
from rotorwash.sim.control.holds import hold_demand
from rotorwash.sim.control.hover_gate import count_steady_ticks
from rotorwash.sim.control.keyboard import follow_keys
from rotorwash.sim.control.manual import bypass_assists, follow_hand
from rotorwash.sim.control.stability import stabilise
from rotorwash.sim.external.rigging import Rigging
from rotorwash.sim.external.sling import move_load
from rotorwash.sim.feel.step import step_gyro
from rotorwash.sim.feel.tuning import Tuning
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.flight.collisions import meet_scenery
from rotorwash.sim.flight.falling import fall
from rotorwash.sim.flight.loads import Surroundings
from rotorwash.sim.flight.step import fly
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.effects import Effects
from rotorwash.sim.state.external import Load
from rotorwash.sim.state.feel import Gyro
from rotorwash.sim.state.pilot import DIRECT, MANUAL, Pilot
from rotorwash.sim.world.world import World


@entry
def run_ticks(
    airframes: Table[Airframe],
    handlings: Table[Handling],
    fleet: Table[Aircraft],
    pilots: Table[Pilot],
    rigging: Rigging,
    loads: Table[Load],
    tuning: Table[Tuning],
    gyros: Table[Gyro],
    scratch: Table[Surroundings],
    world: World,
    effects: Effects,
    ticks: int,
) -> None:
    ground = world.scenery.ground
    for _ in range(ticks):
        for index in range(len(loads)):
            move_load(rigging.slings[index], rigging.hooks, loads[index], fleet, ground)
        for index in range(len(fleet)):
            if fleet[index].alive > 0.0:
                move_controls(
                    airframes[index],
                    handlings[index],
                    pilots[index],
                    fleet[index],
                    ground,
                    world.scenery.skyline,
                )
                meet_scenery(airframes[index], fleet[index], world, effects)
            else:
                fall(airframes[index], fleet[index], world.scenery)
            fly(airframes[index], fleet[index : index + 1], scratch[index : index + 1], ground, effects)
        for index in range(len(gyros)):
            if fleet[index].age_ticks % GYRO_TICKS == 0:
                step_gyro(tuning[index], gyros[index], fleet[index], effects)


@kernel
def move_controls(
    airframe: Airframe, handling: Handling, pilot: Pilot, aircraft: Aircraft, ground: Ground, skyline: Ground
) -> None:
    holds = pilot.holds
    acceleration = (vec(aircraft.velocity_mps) - vec(holds.last_velocity_mps)) * (1.0 / TICK_S)
    follow_keys(pilot)
    count_steady_ticks(pilot, aircraft)
    if pilot.mode == MANUAL:
        avoid_ground(airframe, handling, pilot, aircraft, ground, skyline, acceleration.z)
        follow_hand(pilot, aircraft)
    elif pilot.mode != DIRECT:
        hold_demand(airframe, handling, pilot, aircraft, acceleration)
    if pilot.mode != DIRECT:
        stabilise(handling, pilot, aircraft)
    if pilot.mode == MANUAL:
        bypass_assists(handling, pilot, aircraft)
    store(holds.last_velocity_mps, vec(aircraft.velocity_mps))
    holds.last_rotor_speed = aircraft.rotor_speed
