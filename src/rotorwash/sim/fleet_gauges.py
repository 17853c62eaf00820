"""The compiled reading of every aircraft at once, for a frame."""

from rotorwash.base.kernel import entry, put
from rotorwash.base.tables import Table
from rotorwash.content.theatres.ground import Ground
from rotorwash.protocol.frame import Readout
from rotorwash.sim.control.handling import Handling
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.gauges import read_gauges
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.pilot import Pilot


@entry
def read_fleet(
    airframes: Table[Airframe],
    handlings: Table[Handling],
    fleet: Table[Aircraft],
    pilots: Table[Pilot],
    ground: Ground,
    skyline: Ground,
    ago_s: float,
    routes: Table[tuple[float, float, float, float]],
    out: Table[Readout],
) -> None:
    """`out` gets a row for each aircraft as it is, and then one for each with its pose of `ago_s` before."""
    for row in range(len(out)):
        index = row % len(fleet)
        given = routes[index]
        route = int(given[0]), int(given[1]), given[2], given[3]
        back_s = ago_s if row >= len(fleet) else 0.0
        put(out, row, read_gauges(airframes, handlings, fleet, pilots, ground, skyline, index, back_s, route))
