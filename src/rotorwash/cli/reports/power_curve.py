"""A picture of an aircraft's power and attitude against its speed."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

from rotorwash.base.files import replacing
from rotorwash.sim.analysis.level_flight import LevelTrim


def draw_power_curve(path: Path, title: str, trims: Sequence[LevelTrim]) -> None:
    figure = Figure(figsize=(8, 6.5), layout="constrained")
    power, attitude = figure.subplots(2, sharex=True, height_ratios=(2.2, 1))
    speeds_kt = [each.speed_kt for each in trims]
    power.plot(speeds_kt, [each.engine_power_kw for each in trims], "o-", ms=4, label="Engines")
    power.plot(speeds_kt, [each.main_rotor_power_kw for each in trims], ".-", label="Lifting rotors")
    power.axhline(trims[0].power_available_kw, color="0.35", linestyle="--", label="Available")
    if beyond := [(each.speed_kt, each.engine_power_kw) for each in trims if not each.within_limits]:
        power.plot(*zip(*beyond, strict=True), "x", color="crimson", ms=10, label="Past a limit")
    power.set(ylabel="Power, kW", ylim=(0, None))
    power.set_title(title, parse_math=False)
    attitude.plot(speeds_kt, [each.pitch_deg for each in trims], ".-", color="C2", label="Pitch, nose up")
    attitude.plot(speeds_kt, [each.roll_deg for each in trims], ".-", color="C4", label="Roll, right")
    attitude.set(xlabel="True airspeed, kt", ylabel="Attitude, degrees")
    for axes in (power, attitude):
        axes.grid(alpha=0.3)
        axes.legend(frameon=False)
    with replacing(path) as temporary:
        figure.savefig(temporary, dpi=110, format="png")
