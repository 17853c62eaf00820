"""How a track is stored: column by column, under its name, so that releases can add and drop columns."""

from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct

from rotorwash.base.errors import InputError
from rotorwash.content.missions.cast import Cast
from rotorwash.protocol.frame import Phase, Readout
from rotorwash.records.formats.planes import from_planes, to_planes
from rotorwash.records.history.track import POSE, Track, sample_ticks

# More than can be written, so it only stops a file that lacks columns from filling the memory with zeros.
_ROW_LIMIT = 1_500_000
_LARGEST = 1e12


class StoredTrack(Struct, frozen=True, forbid_unknown_fields=True):
    aircraft: Annotated[int, Meta(ge=1, le=10_000)]
    sample_ticks: Annotated[int, Meta(ge=1, le=120)]
    """There is a sample at each multiple of this, and one at the end."""
    columns: Annotated[dict[str, bytes], Meta(max_length=1000)]


def store_track(track: Track) -> StoredTrack:
    interval_ticks = int(track.ticks[1]) if len(track.ticks) > 1 else 1
    columns = {
        name: to_planes(column.T.ravel().view(np.int32))
        for name, column in track.columns.items()
        if name not in track.absent
    }
    return StoredTrack(track.aircraft_count, interval_ticks, columns)


def load_track(stored: StoredTrack, end_tick: int, cast: Cast, file: str, member: str) -> Track:
    """A column that this release does not know is dropped, and one that the file lacks reads as zero."""

    def error(name: str, cause: str) -> InputError:
        return InputError(file, f"{member}, column {name}", cause)

    if stored.aircraft != len(cast.flyers):
        raise InputError(
            file, member, f"has {stored.aircraft:,} aircraft, and its mission has {len(cast.flyers):,}"
        )
    if missing := [name for name in POSE if name not in stored.columns]:
        raise error(missing[0], "missing; a flight cannot be drawn without it")
    samples = -(-end_tick // stored.sample_ticks) + 1
    if samples * stored.aircraft > _ROW_LIMIT:
        raise InputError(file, member, f"{end_tick:,} ticks need more rows than the limit of {_ROW_LIMIT:,}")
    known = [name for name in Readout._fields if name in stored.columns]
    for name in known:
        if (size := len(stored.columns[name])) != (needed := 4 * samples * stored.aircraft):
            raise error(name, f"has {size:,} bytes, and a flight of {end_tick:,} ticks needs {needed:,}")

    ticks = sample_ticks(end_tick, stored.sample_ticks)
    columns = dict.fromkeys(Readout._fields, np.zeros((samples, stored.aircraft), np.float32))
    columns |= {
        name: from_planes(stored.columns[name]).view(np.float32).reshape(-1, samples).T for name in known
    }
    track = Track(ticks, columns, frozenset(columns).difference(known))
    check_track(track, cast, file, member)
    return track


def check_track(track: Track, cast: Cast, file: str, member: str) -> None:
    def error(name: str, cause: str) -> InputError:
        return InputError(file, f"{member}, column {name}", cause)

    ticks, columns, _ = track
    flags = ("cautions", "advisories", "realism", "hover_unmet")
    bounds: dict[str, tuple[float, Any]] = dict.fromkeys(flags, (0, _LARGEST))
    last_waypoints = np.array([len(flyer.route) - 1 for flyer in cast.flyers])
    bounds |= {"phase": (0, max(Phase)), "waypoint": (0, last_waypoints)}
    for name, column in columns.items():
        low, high = bounds.get(name, (-_LARGEST, _LARGEST))
        if (wrong := ~((column >= low) & (column <= high))).any():
            tick = ticks[wrong.any(axis=1).argmax()]
            raise error(name, f"{column[wrong][0]:g} at tick {tick:,} is not a possible value")
    length_squared = np.square([columns[name] for name in POSE[3:]]).sum(axis=0)
    if (wrong := np.abs(length_squared - 1.0) > 0.01).any():
        raise error(
            "attitude_w", f"the attitude at tick {ticks[wrong.any(axis=1).argmax()]:,} is no rotation"
        )
