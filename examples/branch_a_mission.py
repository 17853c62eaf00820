"""Fly a mission to one moment, then try several futures from its snapshot."""

import rotorwash

sim = rotorwash.Simulation.load("first-light", seed=1)
sim.step(120 * 100)
snapshot = sim.snapshot()

endings = {}
for future, commands in {
    "nothing fails": [],
    "one engine fails": [rotorwash.Fail("engine")],
    "both engines fail": [rotorwash.Fail("all_engines")],
}.items():
    branch = rotorwash.Simulation.restore(snapshot)
    branch.step(0, commands)
    while branch.outcome == "unfinished":
        branch.step(120)
    endings[future] = frame = branch.frame()
    print(f"If {future}: {frame.outcome} at {frame.time_s:.0f} s. {frame.reason}")
