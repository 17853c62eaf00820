"""Fills the debrief's template."""

import math

import jinja2

from rotorwash.base.units import KNOT
from rotorwash.base.version import VERSION
from rotorwash.protocol.commands import PLAYER
from rotorwash.readings import clock
from rotorwash.records.debrief.logs import happenings, radio_log
from rotorwash.records.debrief.plots import plots
from rotorwash.records.debrief.track_map import track_map
from rotorwash.records.recording import Recording
from rotorwash.records.reports import summary
from rotorwash.records.reports.deliveries import deliveries, lots
from rotorwash.records.reports.tally import tally


def debrief_html(recording: Recording) -> str:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__.rpartition(".")[0], "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["percent"] = "{:.2f}%".format
    templates.filters["clock"] = clock
    result, carried = tally(recording), lots(deliveries(recording))
    return templates.get_template("page.html").render(
        recording=recording,
        scenario=recording.scenario,
        mission=recording.scenario.mission.spec,
        verdict=summary.VERDICTS[recording.outcome],
        explanation=summary.explanation(recording),
        realism=summary.realism(recording),
        wind=_wind(recording),
        figures=summary.key_figures(recording),
        map=track_map(recording, result, carried),
        plots=plots(recording) if recording.ticks else None,
        tally=result,
        lots=carried,
        entries=happenings(recording),
        radio=radio_log(recording),
        version=VERSION,
    )


def _wind(recording: Recording) -> str:
    # The first sample is from before the realism is set, which may switch the wind off.
    sample = min(1, len(recording.track.ticks) - 1)
    east_mps = recording.track.columns["steady_wind_east_mps"][sample, PLAYER]
    north_mps = recording.track.columns["steady_wind_north_mps"][sample, PLAYER]
    speed_kt = round(math.hypot(east_mps, north_mps) / KNOT)
    from_deg = round(math.degrees(math.atan2(-east_mps, -north_mps))) % 360
    return f"{speed_kt} kt from {from_deg:03}°" if speed_kt else "Calm"
