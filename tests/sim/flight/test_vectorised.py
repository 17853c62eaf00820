import platform
import re

import numba
import pytest

from rotorwash.base.kernel import OPTIONS
from rotorwash.base.tables import new_table
from rotorwash.content.theatres.ground import level_ground
from rotorwash.sim.flight.loads import Surroundings
from rotorwash.sim.flight.step import fly
from rotorwash.sim.flight.trim import new_aircraft
from rotorwash.sim.state.effects import new_effects
from validation.bench import airframe_of


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="the widths are those of x86")
def test_the_flight_loop_is_vectorised():
    # Code from the cache cannot be inspected, so this compiles the entry point afresh.
    fresh = numba.njit(**OPTIONS)(fly.py_func)
    fresh(
        airframe_of("uh-60a"),
        new_aircraft(6000, 500),
        new_table(Surroundings, 1),
        level_ground(-99),
        new_effects(0),
    )
    code = fresh.inspect_llvm(fresh.signatures[0])
    loop = re.search(r"^vector\.body\d*:.*?^\s*br ", code, re.MULTILINE | re.DOTALL)
    assert loop
    assert len(re.findall(r"fmul <\d+ x double>", loop[0])) > 500
