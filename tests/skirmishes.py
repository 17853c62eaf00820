"""Small battles on a bare plain, as an author would write them. The player sits at the centre."""

from flying import mission_file

from rotorwash import Simulation
from rotorwash.content.scenario import Scenario, load_scenario


def table(heading: str, *entries: str) -> str:
    """Each entry is one `[[heading]]`, with semicolons for its line breaks."""
    return "".join(f"[[{heading}]]\n{each.replace('; ', chr(10))}\n" for each in entries)


def road(*points_m: tuple[float, float], name: str = "Road") -> str:
    points = ", ".join(f"{{ x_m = {x}, y_m = {y} }}" for x, y in points_m)
    return table("routes", f'name = "{name}"; waypoints = [{points}]')


def scenario(*parts: str, aircraft: str | None = None, **mission) -> Scenario:
    return load_scenario(str(mission_file(**{"height_m": None} | mission, more="".join(parts))), aircraft)


def skirmish(*parts: str, seed: int = 1, ai_pilot: bool = False, **mission) -> Simulation:
    return Simulation(scenario(*parts, **mission), seed, ai_pilot)


def play(sim: Simulation, seconds: int) -> list:
    """The events until the mission ends, or the time is up."""
    events = []
    for _ in range(seconds):
        if sim.outcome == "unfinished":
            events += sim.step(120)
    return events
