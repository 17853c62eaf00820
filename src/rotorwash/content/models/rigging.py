"""Fits a model to an aircraft: finds its file, stands it on the gear, and frees its rotors to turn."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rotorwash.base.errors import Fault, InputError, quoted, suggestion
from rotorwash.base.vector import attitude_from, axes_of
from rotorwash.content import lookup
from rotorwash.content.models.gltf import is_gltf, read_model
from rotorwash.content.models.model import Floats, Model, Piece, unit_rows
from rotorwash.content.models.source import file_within, is_file
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.catalogue import Catalogue
from rotorwash.content.techref.geometry import RotorMount, gear_points, rotor_mounts
from rotorwash.content.techref.record import Record
from rotorwash.content.techref.shape import ModelSpec, ShapeSpec


class RiggedRotor(NamedTuple):
    blades: Model
    """About the hub, with the shaft along +Z."""
    shaft: Floats
    """The matrix from there into the aircraft's axes."""
    radius_m: float


class Rig(NamedTuple):
    body: Model
    rotors: tuple[RiggedRotor | None, ...]
    """One for each of the aircraft's mounts. It is None where the model has no nodes named for it."""


def rig_of(catalogue: Catalogue, aircraft: AircraftSpec) -> Rig | None:
    """None if its shape names no model."""
    record = catalogue.record(aircraft.shape, "shape")
    if (spec := record.spec(ShapeSpec).model) is None:
        return None
    return _rigged(_model_of(record, spec), spec, aircraft)


def check_models(records: list[Record]) -> list[Record]:
    """The same records, or an error with the fault of each model that one of them names."""
    faults: list[Fault] = []
    for shape in (each for each in records if each.kind == "shape" and not each.pending):
        try:
            if spec := shape.spec(ShapeSpec).model:
                _model_of(shape, spec)
        except InputError as error:
            faults += error.faults
    if faults:
        raise InputError.of(faults)
    return records


def _model_of(shape: Record, spec: ModelSpec) -> Model:
    """The model that a shape names, if it has every node that the shape does."""

    def error(key: str, cause: str) -> InputError:
        return InputError(shape.file, f"shape.{shape.id}.model.{key}", cause)

    if not is_gltf(spec.file) or ".." in spec.file.replace("\\", "/").split("/"):
        raise error("file", f"{quoted(spec.file)} must be the name of a .gltf or .glb file, with no `..`")
    if not (path := _found(spec.file, Path(shape.file))):
        raise error("file", f"{quoted(spec.file)} is neither beside this file nor in a `models` folder")
    model = _read_once(path, path.stat().st_mtime_ns)
    known, taken = model.names(), set[Piece]()
    for key in ("main_rotor", "second_rotor", "hidden"):
        for name in getattr(spec, key):
            if name not in known:
                raise error(key, f"{path.name} has no node {quoted(name)}{suggestion(name, known)}")
        taken.update(pieces := _under(model, getattr(spec, key)))
        if len(taken) == len(model.pieces):
            raise error(key, "this leaves nothing of the model to be the airframe")
        if pieces and key != "hidden" and not _areas(_corners(pieces)).sum() > 0.0:
            raise error(key, "these nodes have no area")
    return model


def _found(name: str, catalogue_file: Path) -> Path | None:
    """Its own pack comes first. A recording has only the name, and looks in all that is installed."""
    own = [each.parent / "models" for each in catalogue_file.absolute().parents if each.name == "techref"][:1]
    folders = (catalogue_file.parent, *own, *lookup.installed("", "models"))
    paths = (file_within(folder, name.removeprefix("models/")) for folder in folders)
    beside = file_within(catalogue_file.parent, name)
    return next((path for path in (beside, *paths) if path and is_file(path)), None)


@lru_cache(maxsize=4)
def _read_once(path: Path, _changed_ns: int) -> Model:
    return read_model(path)


@lru_cache(maxsize=4)
def _rigged(model: Model, spec: ModelSpec, aircraft: AircraftSpec) -> Rig:
    matrix = np.eye(4)
    matrix[:3, :3] = spec.scale * np.array(axes_of(attitude_from(spec.heading_rad, 0.0, 0.0)))
    hidden = set(_under(model, spec.hidden))
    model = Model(tuple(each.placed(matrix) for each in model.pieces if each not in hidden), model.left_out)
    mounts, (least_m, most_m) = rotor_mounts(aircraft), model.bounds_m()
    move = np.eye(4)
    move[3, :2] = -0.5 * (least_m + most_m)[:2]
    if main := _under(model, spec.main_rotor):
        move[3, :2] = np.subtract(mounts[0].hub_m, _shaft(main, mounts[0])[3, :3])[:2]
    move[3, 2] = min(point.z for point in gear_points(aircraft)) + 0.75 * aircraft.gear.sag_m - least_m[2]
    move[3, :3] += spec.offset_m
    model = model.placed(move)
    # Where one rotor's node is under the other's, the nearer name wins.
    owners = {name: slot for slot, names in enumerate((spec.main_rotor, spec.second_rotor)) for name in names}
    groups: dict[int | None, list[Piece]] = {None: [], 0: [], 1: []}
    for piece in model.pieces:
        groups[next((owners[name] for name in piece.names[::-1] if name in owners), None)].append(piece)
    rotors = tuple(_rotor(groups[slot], mount) if groups[slot] else None for slot, mount in enumerate(mounts))
    return Rig(Model(tuple(groups[None]), model.left_out), rotors)


def _under(model: Model, names: tuple[str, ...]) -> list[Piece]:
    return [piece for piece in model.pieces if any(name in piece.names for name in names)]


def _rotor(pieces: list[Piece], mount: RotorMount) -> RiggedRotor:
    shaft = _shaft(pieces, mount)
    blades = Model(tuple(pieces)).placed(np.linalg.inv(shaft))
    return RiggedRotor(blades, shaft, float(np.linalg.norm(blades.places_m()[:, :2], axis=1).max()))


def _shaft(pieces: list[Piece], mount: RotorMount) -> Floats:
    """A rotor is balanced, so its shaft is a principal axis of its surface, through the centre of that.

    Nodes' own origins are no guide: many exporters leave them all at the model's.
    """
    corners = _corners(pieces)
    weights = _areas(corners) + 1e-30
    hub = np.average(corners.mean(axis=1), axis=0, weights=weights)
    spokes = corners - hub
    spokes = np.concatenate([spokes, spokes.sum(axis=1, keepdims=True)], axis=1)
    axes = np.linalg.eigh(np.einsum("t,tci,tcj->ij", weights, spokes, spokes))[1].T
    nearness = axes @ mount.axes.up
    up = axes[best := np.abs(nearness).argmax()] * np.sign(nearness[best])
    right = unit_rows(np.cross((0.0, 1.0, 0.0), up))
    shaft = np.eye(4)
    shaft[:, :3] = right, np.cross(up, right), up, hub
    return shaft


def _corners(pieces: list[Piece]) -> Floats:
    return np.concatenate([piece.places_m[piece.triangles] for piece in pieces])


def _areas(corners: Floats) -> Floats:
    doubled: Floats = np.linalg.norm(np.cross(*(corners[:, 1:] - corners[:, :1]).swapaxes(0, 1)), axis=1)
    return 0.5 * doubled
