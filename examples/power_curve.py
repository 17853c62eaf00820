"""Plot the power that two helicopters need in level flight, at sea level and in the mountains."""

from matplotlib.figure import Figure

import rotorwash

speeds_kt = range(0, 131, 10)
figure = Figure(figsize=(7, 4), layout="constrained")
axes = figure.subplots()
for aircraft, colour in (("uh-60a", "C0"), ("ah-1s", "C1")):
    for altitude_m, style in ((0, "-"), (2500, "--")):
        trims = [rotorwash.trim(aircraft, speed_kt, altitude_m=altitude_m) for speed_kt in speeds_kt]
        power_kw = [each.engine_power_kw for each in trims]
        axes.plot(speeds_kt, power_kw, style, color=colour, label=f"{aircraft.upper()} at {altitude_m:,} m")
        best = min(trims, key=lambda each: each.engine_power_kw)
        print(f"{aircraft} at {altitude_m} m needs least power at {best.speed_kt} kt")
axes.set(xlabel="True airspeed, kt", ylabel="Engine power, kW", ylim=0)
axes.legend()
figure.savefig("power_curve.png")
print("Wrote power_curve.png")
