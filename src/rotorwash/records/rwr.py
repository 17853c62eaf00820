"""Writes and reads `.rwr` files. docs/formats.md describes the format."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct, json, msgpack

from rotorwash.base.draws import GREATEST_SEED
from rotorwash.base.files import MEGABYTE
from rotorwash.base.reading import require_version
from rotorwash.content.document import SIZE_LIMIT_BYTES, parse_document
from rotorwash.content.scenario import PackedScenario, unpack_scenario
from rotorwash.protocol.events import Outcome
from rotorwash.records.formats.archive import Archive, write_archive
from rotorwash.records.formats.changes import decode_changes, store_changes
from rotorwash.records.formats.joints import decode_joints, encode_joints
from rotorwash.records.formats.logs import Digest, unpack_commands, unpack_events
from rotorwash.records.formats.tables import StoredBattle, load_battle, store_battle
from rotorwash.records.formats.track import StoredTrack, load_track, store_track
from rotorwash.records.formats.traffic import StoredTraffic, load_traffic, store_traffic
from rotorwash.records.formats.work import StoredWork, load_work, store_work
from rotorwash.records.messages import misfit, pack
from rotorwash.records.recording import Recording

FORMAT = 1

_MANIFEST = "recording.json"
_MISSION = "mission.toml"
_CATALOGUE = "catalogue.json"
_COMMANDS = "commands.msgpack"
_EVENTS = "events.msgpack"
_TRACK = "track.msgpack"
_BATTLE = "battle.msgpack"
_WORK = "work.msgpack"
_TRAFFIC = "traffic.msgpack"
_CHANGES = "changes.msgpack"
_JOINTS = "gyro.msgpack"
_DIGESTS = "digests.json"
_SNAPSHOTS = "snapshots.msgpack"

_Line = Annotated[str, Meta(max_length=4096)]
_Snapshots = Annotated[dict[int, bytes], Meta(max_length=100_000)]


class _Versioned(Struct, frozen=True):
    format: Annotated[int, Meta(ge=1)]


class _Manifest(_Versioned, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    physics_version: int
    mission_id: _Line
    aircraft: _Line
    theatre: _Line
    theatre_digest: Digest
    seed: Annotated[int, Meta(ge=0, le=GREATEST_SEED)]
    ai_pilot: bool
    ticks: Annotated[int, Meta(ge=0)]
    outcome: Outcome
    reason: _Line
    digest: Digest
    loadout: _Line | None = None


class Label(NamedTuple):
    """What a list of recordings says of each."""

    title: str
    aircraft: str
    ticks: int
    outcome: Outcome
    reason: str
    ai_pilot: bool
    physics_version: int
    digest: str


def write_recording(path: Path, recording: Recording) -> None:
    packed = recording.scenario.packed()
    manifest = _Manifest(
        format=FORMAT,
        physics_version=recording.physics_version,
        mission_id=packed.mission_id,
        aircraft=packed.aircraft,
        theatre=packed.theatre,
        theatre_digest=packed.theatre_digest,
        seed=recording.seed,
        ai_pilot=recording.ai_pilot,
        ticks=recording.ticks,
        outcome=recording.outcome,
        reason=recording.reason,
        digest=recording.digest,
        loadout=packed.loadout,
    )
    members = {
        _MANIFEST: _readable_json(manifest),
        _MISSION: packed.mission.encode(),
        _CATALOGUE: _readable_json(packed.catalogue),
        _COMMANDS: pack(recording.commands),
        _EVENTS: pack(recording.events),
        _TRACK: pack(store_track(recording.track)),
        _BATTLE: pack(store_battle(recording.battle)),
        _WORK: pack(store_work(recording.work)),
        _TRAFFIC: pack(store_traffic(recording.traffic)),
        _CHANGES: pack(store_changes(recording.changes)),
        _JOINTS: encode_joints(recording.joints),
        _DIGESTS: _readable_json(recording.digests),
        _SNAPSHOTS: pack(recording.snapshots),
    }
    write_archive(path, members)


def read_label(path: Path) -> Label:
    """It unpacks only the smallest members, so damage to the others shows when it is read in full."""
    archive = Archive(path, "recording")
    manifest = _manifest(archive)
    mission = parse_document(f"{path} (its mission)", archive.read(_MISSION, bytes.decode, SIZE_LIMIT_BYTES))
    title = mission.data.get("title")
    return Label(
        title[:200] if isinstance(title, str) else manifest.mission_id,
        *(getattr(manifest, name) for name in Label._fields[1:]),
    )


def _manifest(archive: Archive) -> _Manifest:
    version = archive.read(_MANIFEST, json.Decoder(_Versioned).decode, MEGABYTE).format
    require_version(archive.path, f"{_MANIFEST}, format", version, FORMAT)
    return archive.read(_MANIFEST, json.Decoder(_Manifest).decode)


def read_recording(path: Path, theatre: Path | None = None) -> Recording:
    """`theatre` says where the recording's theatre is, if it has moved."""
    archive = Archive(path, "recording")
    manifest = _manifest(archive)
    packed = PackedScenario(
        mission_id=manifest.mission_id,
        mission=archive.read(_MISSION, bytes.decode, SIZE_LIMIT_BYTES),
        aircraft=manifest.aircraft,
        catalogue=archive.read(_CATALOGUE, json.Decoder(dict[str, Any]).decode, SIZE_LIMIT_BYTES),
        theatre=manifest.theatre,
        theatre_digest=manifest.theatre_digest,
        loadout=manifest.loadout,
    )
    commands = archive.read(_COMMANDS, unpack_commands)
    events = archive.read(_EVENTS, unpack_events)
    stored_track = archive.read(_TRACK, msgpack.Decoder(StoredTrack).decode)
    stored_battle = archive.read(_BATTLE, msgpack.Decoder(StoredBattle).decode)
    stored_work = archive.read(_WORK, msgpack.Decoder(StoredWork).decode)
    stored_traffic = archive.read(_TRAFFIC, msgpack.Decoder(StoredTraffic).decode)
    digests = archive.read(_DIGESTS, json.Decoder(dict[int, Digest]).decode, 32 * MEGABYTE)
    snapshots = archive.read(_SNAPSHOTS, msgpack.Decoder(_Snapshots).decode)
    _check_order(archive, _COMMANDS, (each.tick for each in commands), manifest.ticks)
    _check_order(archive, _EVENTS, (each.tick for each in events), manifest.ticks)
    _check_order(archive, _DIGESTS, digests, manifest.ticks)
    _check_order(archive, _SNAPSHOTS, snapshots, manifest.ticks)
    scenario = unpack_scenario(packed, str(path), theatre)
    for number, event in enumerate(events, start=1):
        if cause := misfit(event, scenario, len(stored_traffic.schedule)):
            raise archive.error(f"{_EVENTS}, entry {number:,}", cause)
    changes = archive.read(_CHANGES, lambda data: decode_changes(data, scenario))
    for log in changes:
        _check_order(archive, _CHANGES, (tick for tick, _ in log), manifest.ticks)
    track = load_track(stored_track, manifest.ticks, scenario.cast, str(path), _TRACK)
    return Recording(
        scenario=scenario,
        physics_version=manifest.physics_version,
        seed=manifest.seed,
        ai_pilot=manifest.ai_pilot,
        ticks=manifest.ticks,
        outcome=manifest.outcome,
        reason=manifest.reason,
        digest=manifest.digest,
        commands=commands,
        events=events,
        track=track,
        battle=load_battle(stored_battle, len(track.ticks), scenario.cast, str(path), _BATTLE),
        work=load_work(stored_work, len(track.ticks), scenario.cast, str(path), _WORK),
        traffic=load_traffic(stored_traffic, len(track.ticks), scenario, str(path), _TRAFFIC),
        changes=changes,
        joints=archive.read(_JOINTS, lambda data: decode_joints(data, manifest.ticks)),
        digests=digests,
        snapshots=snapshots,
    )


def _readable_json(value: object) -> bytes:
    return json.format(json.encode(value), indent=1) + b"\n"


def _check_order(archive: Archive, member: str, ticks: Iterable[int], end_tick: int) -> None:
    earliest = 0
    for number, tick in enumerate(ticks, start=1):
        if not earliest <= tick <= end_tick:
            cause = f"its tick must be from {earliest:,} to {end_tick:,}, not {tick:,}"
            raise archive.error(f"{member}, entry {number:,}", cause)
        earliest = tick
