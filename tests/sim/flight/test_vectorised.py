import platform
import re

import numba
import pytest

from rotorwash.base.tables import new_table
from rotorwash.content.theatres.ground import level_ground
from rotorwash.sim.flight.loads import Surroundings
from rotorwash.sim.flight.step import fly
from rotorwash.sim.flight.trim import new_aircraft
from rotorwash.sim.state.effects import new_effects
from validation.bench import airframe_of


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="the widths are those of x86")
def test_the_flight_loop_is_vectorised():
    scratch, ground = new_table(Surroundings, 1), level_ground(-99)
    arguments = airframe_of("uh-60a"), new_aircraft(6000, 500), scratch, ground, new_effects(0)
    fly(*arguments)
    # Numba will not inspect code from a cache, but it keeps the optimised module for other entries to call.
    code = str(fly.overloads[numba.typeof(arguments),].library._get_module_for_linking())
    loop = re.search(r"^vector\.body[.\w]*:.*?^\s*br ", code, re.MULTILINE | re.DOTALL)
    assert loop
    assert len(re.findall(r"fmul <\d+ x double>", loop[0])) > 500
