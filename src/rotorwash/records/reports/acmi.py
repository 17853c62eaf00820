"""A flight for Tacview, as ACMI 2.2."""

import datetime
import itertools
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.base.version import VERSION
from rotorwash.content.missions.cast import Side, Unit
from rotorwash.protocol.battle import RoundKind
from rotorwash.protocol.combat import Destroyed
from rotorwash.protocol.events import Crashed, Event, LiftedOff, MissionEnded, TouchedDown
from rotorwash.protocol.messages import NOBODY
from rotorwash.protocol.objectives import ObjectiveChanged
from rotorwash.protocol.orders import Radio
from rotorwash.protocol.traffic import RUNWAY_CALLS, Cleared
from rotorwash.protocol.work import Alighted, Boarded, CrewDown, Died, Found, LoadHooked, LoadReleased
from rotorwash.records.formats.archive import write_archive
from rotorwash.records.history.traffic import seen_in
from rotorwash.records.recording import Recording
from rotorwash.records.reports.tally import name_of, type_of

Lines = Iterator[tuple[int, str]]
"""Each with its tick."""

# A mission has no date, and Tacview needs one to place the sun.
_EQUINOX = datetime.date(2000, 3, 20)
_FIRST_LOAD_ID, _FIRST_PERSON_ID, _FIRST_ROUND_ID = 0x10000, 0x20000, 0x100000
_FIRST_AEROPLANE_ID = 0x80000
_UNIT_SAMPLES = 5
_HEALTH = {"fit": "1", "wounded": "0.5", "killed": "0"}
_SIDES = {
    Side.FRIENDLY: "Coalition=Allies,Color=Blue",
    Side.ENEMY: "Coalition=Enemies,Color=Red",
    Side.NEUTRAL: "Coalition=Neutrals,Color=Green",
}
_OURS = _SIDES[Side.FRIENDLY]
_ROUND_TYPES = {
    RoundKind.ROCKET: "Weapon+Rocket",
    RoundKind.MISSILE: "Weapon+Missile",
    RoundKind.FLARE: "Misc+Decoy+Flare",
    RoundKind.CHAFF: "Misc+Decoy+Chaff",
}
_UNIT_TYPES = {
    **dict.fromkeys(("infantry", "missile_team"), "Ground+Light+Human"),
    **dict.fromkeys(("towed_gun", "gun_vehicle", "missile_vehicle"), "Ground+AntiAircraft"),
}
# The format can escape neither a backslash nor a bar, so each gets a character that looks like it.
_ESCAPES = str.maketrans({",": "\\,", "\\": "＼", "|": "¦"})


def write_acmi(path: Path, recording: Recording) -> None:
    write_archive(path, {"flight.txt.acmi": acmi_text(recording).encode("utf-8-sig")})


def acmi_text(recording: Recording) -> str:
    by_tick: dict[int, list[str]] = defaultdict(list)
    # Within a tick an object is placed, then spoken of, then removed.
    for part in (_aircraft, _aeroplanes, _units, _people, _loads, _rounds, _events):
        for tick, line in part(recording):
            by_tick[tick].append(line)
    lines = list(_header(recording))
    for tick in sorted(by_tick):
        lines.append(f"#{round(tick / TICKS_PER_SECOND, 3):.10g}")
        lines += sorted(by_tick[tick], key=lambda line: line[0] == "-")
    return "\n".join(lines) + "\n"


def _header(recording: Recording) -> Iterator[str]:
    mission, centre = recording.scenario.mission.spec, recording.scenario.theatre.projection
    local = datetime.datetime.combine(_EQUINOX, mission.time)
    yield "FileType=text/acmi/tacview"
    yield "FileVersion=2.2"
    yield f"0,ReferenceTime={local - datetime.timedelta(hours=centre.longitude / 15):%Y-%m-%dT%H:%M:%SZ}"
    yield f"0,ReferenceLongitude={centre.longitude:.7f}"
    yield f"0,ReferenceLatitude={centre.latitude:.7f}"
    yield f"0,DataSource=Rotorwash {VERSION}"
    yield f"0,Title={_text(mission.title)}"
    if mission.briefing:
        yield "0,Briefing=" + "\\\n".join(_text(line) for line in mission.briefing.strip().splitlines())


def _aircraft(recording: Recording) -> Lines:
    ticks = recording.track.ticks.tolist()
    for index, flyer in enumerate(recording.scenario.cast.flyers):
        flown = recording.track.of(index)
        angles = (np.degrees(flown[name]) for name in ("roll_rad", "pitch_rad", "heading_rad"))
        others = (flown[name] for name in ("airspeed_mps", "agl_m", "alive"))
        rows = np.column_stack([flown["x_m"], flown["y_m"], flown["z_m"], *angles, *others]).tolist()
        name = _text(flyer.name)
        about = (
            f",Type=Air+Rotorcraft,Name={type_of(flyer)},Pilot={name},CallSign={name},{_SIDES[flyer.side]}"
        )
        for tick, (x, y, z, roll, pitch, yaw, airspeed, agl, alive) in zip(ticks, rows, strict=True):
            place = f"{_place(recording, x, y, z)}|{roll:.1f}|{pitch:.1f}|{yaw:.1f}"
            yield (
                tick,
                f"{_id(index)},T={place}|{x:.1f}|{y:.1f}|{yaw:.1f},TAS={airspeed:.1f},AGL={agl:.1f}{about}",
            )
            about = ""
            if not alive:
                yield tick, f"-{_id(index)}"
                break


def _aeroplanes(recording: Recording) -> Lines:
    """Each spell in the world is a new object, since a removed one cannot return."""
    poses, operation = recording.traffic.tables["poses"], recording.scenario.traffic
    ticks, numbers, name = recording.track.ticks.tolist(), itertools.count(_FIRST_AEROPLANE_ID), ""
    rows = zip(
        poses.rows(np.arange(len(poses.keys))).tolist(), poses.samples.tolist(), poses.ends, strict=True
    )
    for row, sample, ends in rows:
        pose, about = seen_in(row), ""
        if not name and operation:
            name, flight = f"{next(numbers):x}", recording.traffic.schedule[pose.aeroplane]
            about = f",Type=Air+FixedWing,Name={_text(operation.kinds[flight.type_id].name)}"
            about += f",CallSign={_text(flight.callsign)},{_SIDES[Side.NEUTRAL]}"
        roll, pitch, yaw = np.degrees([pose.roll_rad, pose.pitch_rad, pose.heading_rad]).tolist()
        place = f"{_place(recording, pose.x_m, pose.y_m, pose.z_m)}|{roll:.1f}|{pitch:.1f}|{yaw % 360:.1f}"
        yield ticks[sample], f"{name},T={place}{about}"
        if ends:
            yield from ((tick, f"-{name}") for tick in ticks[sample + 1 : sample + 2])
            name = ""


def _units(recording: Recording) -> Lines:
    history, cast = recording.battle["entities"], recording.scenario.cast
    names = ("x_m", "y_m", "z_m", "heading_rad", "health", "alive")
    columns, present = np.column_stack([history.column(name) for name in names]), history.column("present")
    # Once a second is enough for a truck, with each row at which it starts, stops, appears or is hurt.
    is_sparse = history.until - history.samples > 1
    is_news = (columns[:, 4:] != np.roll(columns[:, 4:], 1, axis=0)).any(axis=1) | (
        present > np.roll(present, 1)
    )
    is_due = (history.samples % _UNIT_SAMPLES == 0) | is_sparse | np.roll(is_sparse, 1) | history.ends
    is_written = (present > 0) & (is_due | is_news)
    ticks = recording.track.ticks[history.samples]
    for index, unit in enumerate(cast.units, start=len(cast.flyers)):
        rows = history.rows_of(index)
        chosen = np.flatnonzero(is_written[rows]) + rows.start
        about = f",Type={_unit_type(unit)},Name={_text(type_of(unit))},CallSign={_text(unit.name)}"
        about += f",{_SIDES[unit.side]}"
        for tick, row in zip(ticks[chosen].tolist(), columns[chosen].tolist(), strict=True):
            x, y, z, heading_rad, health, alive = row
            place = f"{_place(recording, x, y, z)}|0|0|{heading_rad * 180 / np.pi % 360:.1f}"
            yield tick, f"{_id(index)},T={place},Health={health:.2f}{about}"
            about = ""
            if not alive:
                yield tick, f"-{_id(index)}"
                break


def _people(recording: Recording) -> Lines:
    """On the ground or on a line. Each spell outside is a new object, since a removed one cannot return."""
    ticks, numbers = recording.track.ticks.tolist(), itertools.count(_FIRST_PERSON_ID)
    for person, character in enumerate(recording.scenario.cast.people):
        name = ""
        for sample, row in recording.work.rows_of("people", person):
            if row.where in ("aboard", "safe"):
                yield from [(ticks[sample], f"-{name}")] * bool(name)
                name = ""
                continue
            about = f",Health={_HEALTH[row.health]}"
            if not name:
                name = f"{next(numbers):x}"
                about += f",Type=Ground+Light+Human,Name={_text(character.kind.name)}"
                about += f",CallSign={_text(character.name)},Group={_text(character.party)},{_OURS}"
            yield ticks[sample], f"{name},T={_place(recording, row.x_m, row.y_m, row.z_m)}{about}"


def _loads(recording: Recording) -> Lines:
    ticks = recording.track.ticks.tolist()
    for load, cargo in enumerate(recording.scenario.cast.cargo):
        kind = cargo.kind
        about = f",Type=Misc+Container,Name={_text(kind.name)},CallSign={_text(cargo.name)},{_OURS}"
        about += f",Length={kind.length_m:g},Width={kind.width_m:g},Height={kind.height_m:g}"
        for sample, row in recording.work.rows_of("loads", load):
            place = (
                f"{_place(recording, row.x_m, row.y_m, row.z_m)}|0|0|{np.degrees(row.heading_rad) % 360:.1f}"
            )
            yield ticks[sample], f"{_FIRST_LOAD_ID + load:x},T={place},Health={1.0 - row.damage:.2f}{about}"
            about = ""


def _place(recording: Recording, x_m: float, y_m: float, z_m: float) -> str:
    east_m, north_m = recording.scenario.theatre.projection.metres_per_degree
    return f"{x_m / east_m:.7f}|{y_m / north_m:.7f}|{z_m:.1f}"


def _rounds(recording: Recording) -> Lines:
    """All but bullets, which would be most of the file."""
    history, cast = recording.battle["rounds"], recording.scenario.cast
    chosen = history.column("kind") >= RoundKind.ROCKET
    places_m = np.column_stack([history.column(name)[chosen] for name in ("x_m", "y_m", "z_m")]).tolist()
    wholes = [history.column(name)[chosen].astype(int) for name in ("kind", "weapon", "shooter")]
    rows = np.column_stack([each[chosen] for each in (history.keys, history.samples, history.ends)] + wholes)
    ticks, is_new = recording.track.ticks.tolist(), True
    for (x, y, z), (key, sample, ends, kind, weapon, shooter) in zip(places_m, rows.tolist(), strict=True):
        name, about = f"{_FIRST_ROUND_ID + abs(key):x}", ""
        if is_new:
            label = cast.weapons[weapon].round.name if weapon != NOBODY else RoundKind(kind).name.capitalize()
            about = f",Type={_ROUND_TYPES[kind]},Name={_text(label)},Parent={_id(shooter)}"
            about += f",{_SIDES[cast.entities[shooter].side]}"
        yield ticks[sample], f"{name},T={_place(recording, x, y, z)}{about}"
        if (is_new := ends) and sample + 1 < len(ticks):
            yield ticks[sample + 1], f"-{name}"


def _events(recording: Recording) -> Lines:
    dead: set[int] = set()
    for event in recording.events:
        if isinstance(event, Destroyed | Crashed):
            entity = event.entity if isinstance(event, Destroyed) else event.aircraft
            if entity not in dead:
                dead.add(entity)
                yield event.tick, f"0,Event=Destroyed|{_id(entity)}|{_text(str(event))}"
        elif told := _told(recording, event, dead):
            yield event.tick, f"0,Event={told}"


def _told(recording: Recording, event: Event, dead: set[int]) -> str:
    match event:
        case LiftedOff() | TouchedDown() if event.aircraft not in dead:
            kind = "TakenOff" if isinstance(event, LiftedOff) else "Landed"
            return f"{kind}|{_id(event.aircraft)}|{_text(f'{name_of(recording, event.aircraft)}: {event}')}"
        case Radio():
            speaker = "" if event.speaker == NOBODY or event.speaker in dead else f"{_id(event.speaker)}|"
            return f"Message|{speaker}{_text(str(event))}"
        case Boarded() | Alighted() | Died() | Found() | CrewDown() | LoadHooked() | LoadReleased():
            return f"Message|{_text(str(event))}"
        case Cleared() if event.call in RUNWAY_CALLS:
            return f"Message|{_text(str(event))}"
        case ObjectiveChanged() | MissionEnded():
            return f"Bookmark|{_text(str(event))}"
    return ""


def _unit_type(unit: Unit) -> str:
    return _UNIT_TYPES.get(unit.vehicle.look, "Ground+Vehicle") if unit.vehicle else "Ground+Static+Building"


def _id(entity: int) -> str:
    return f"{entity + 1:x}"


def _text(text: str) -> str:
    return " ".join(text.split()).translate(_ESCAPES)
