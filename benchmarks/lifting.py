"""How true and how stable the sling is.

These results are the same on any machine.
"""

from itertools import product

from flying import now
from swinging import snatch, swing_period_s, two_body_period_s
from working import cargo, hang, site, swing_deg

from benchmarks import command_line
from rotorwash.sim.analysis.level_flight import level_trim

LOADS_KG = {"uh-60a": 1800, "oh-6a": 200, "ch-47d": 6000, "ka-32": 3000, "k-max": 2000}


def main() -> None:
    command_line(__doc__).parse_args()
    print("| Aircraft | Load, kg | Power against trim | Period against theory | A swing dies in |")
    print("|---|--:|--:|--:|--:|")
    for aircraft, mass_kg in LOADS_KG.items():
        sim = site(
            cargo(mass_kg=mass_kg), aircraft=aircraft, height_m=5.0, player='fuel = 0.25\nloadout = "clean"'
        )
        hang(sim)
        own = now(sim)
        trimmed = level_trim(sim.scenario.cast.flyers[0].aircraft, 0.0, own.mass_kg, own.z_m)
        period_s, aircraft_kg = swing_period_s(mass_kg, 10.0, aircraft)
        sim._state.external.loads[0].velocity_mps.x = 4.0
        wide = [step for step in range(600) if sim.step(12) is not None and swing_deg(sim) > 2.0]
        print(
            f"| `{aircraft}` | {mass_kg:,} | {own.power_w / 1e3 / trimmed.engine_power_kw - 1:+.1%} "
            f"| {period_s / two_body_period_s(mass_kg, aircraft_kg, 10.0) - 1:+.1%} | {wide[-1] / 10:.0f} s |"
        )
    errors = []
    for mass_kg, sling_m in product((100, 1000, 3000), (5, 15, 40)):
        period_s, aircraft_kg = swing_period_s(mass_kg, sling_m)
        errors.append(abs(period_s / two_body_period_s(mass_kg, aircraft_kg, sling_m) - 1))
    print(f"\nThe period, over {len(errors)} masses and lengths: within {max(errors):.1%}")
    cases = list(product((50, 500, 2500), (5, 15, 40), (0, 40, 80), (0.3, 2.0)))
    results = [snatch(*each) for each in cases]
    held = [each for each in results if each.is_held]
    print(
        f"{len(held)} of {len(results)} snatches were held. They peaked at "
        f"{max(each.peak_weights for each in held):.1f} weights and "
        f"{max(each.peak_weights / each.bound_weights for each in held):.0%} of the bound, "
        f"and were under {max(each.last_weights for each in held):.2f} weights after 7 s."
    )
    for case, each in zip(cases, results, strict=True):
        if not each.is_held or not each.is_flying:
            fate = "flew on" if each.is_flying else "crashed"
            print(
                "{} kg on {} m at {} kt, with {} m of slack:".format(*case), f"it parted; the aircraft {fate}"
            )


if __name__ == "__main__":
    main()
