import csv
import json
import random
from contextlib import suppress

import numpy as np
import pytest
from gltf_files import SQUARE, SQUARE_UVS, TRIANGLE, Builder, gull, one_mesh

from rotorwash.base.errors import InputError
from rotorwash.content.checks.files import check_file
from rotorwash.content.models.gltf import read_model
from rotorwash.content.models.rigging import rig_of
from rotorwash.content.packs.pack import check_pack
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.catalogue import find_aircraft
from rotorwash.content.techref.geometry import rotor_mounts

HALF = 0.5**0.5


def corners(file, tmp_path, name="a.glb"):
    (piece,) = read_model(file.write(tmp_path / name)).pieces
    return piece.places_m[piece.triangles]


def ours(points):
    return np.array(points, float)[..., [0, 2, 1]] * (-1, 1, 1)


def fronts(triangles):
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])


@pytest.mark.parametrize("name", ["a.glb", "a.gltf"])
def test_the_front_of_a_file_is_plus_y_and_its_top_plus_z(tmp_path, name):
    found = corners(one_mesh([(0, 0, 3), (1, 0, 0), (0, 2, 0)]), tmp_path, name)
    assert found[0] == pytest.approx(np.array([(0, 3, 0), (-1, 0, 0), (0, 0, 2)]))


def test_a_child_is_scaled_turned_and_moved_and_then_follows_its_parents_matrix(tmp_path):
    file = Builder()
    file.add("nodes", mesh=file.mesh(), scale=[2, 1, 1], rotation=[0, 0, HALF, HALF], translation=[0, 0, 5])
    file.add("nodes", children=[0], matrix=[0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 10, 0, 0, 1])
    assert corners(file, tmp_path)[0] == pytest.approx(ours([(15, 0, 0), (15, 2, 0), (15, 0, 2)]))


@pytest.mark.parametrize("scale", [[-1, 1, 1], [1, 1, -1], [-1, -1, 3]])
def test_a_mirrored_node_keeps_its_fronts_on_the_side_of_its_normals(tmp_path, scale):
    file = one_mesh(attributes={"NORMAL": [(0, 0, 1)] * 3})
    file.json["nodes"][0]["scale"] = scale
    (piece,) = read_model(file.write(tmp_path / "a.glb")).pieces
    assert piece.normals[0] == pytest.approx([0, np.sign(scale[2]), 0])
    assert fronts(piece.places_m[piece.triangles])[0] @ piece.normals[0] > 0


def test_interleaved_quantised_and_sparse_positions_are_all_read(tmp_path):
    file = one_mesh()
    rows = np.full((3, 6), 99, "i2")
    rows[:, 2:5] = [(0, 0, 0), (32767, 0, 0), (0, 0, 0)]
    sparse = {
        "count": 1,
        "indices": {"bufferView": file.view(bytes([2])), "componentType": 5121},
        "values": {"bufferView": file.view(np.array([0, -32768, 0], "i2").tobytes())},
    }
    view = file.view(rows.tobytes(), byteStride=12)
    file.json["accessors"][0].update(
        bufferView=view, byteOffset=4, componentType=5122, normalized=True, sparse=sparse
    )
    assert corners(file, tmp_path)[0] == pytest.approx(ours([(0, 0, 0), (1, 0, 0), (0, -1, 0)]))


@pytest.mark.parametrize(("mode", "order"), [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])])
def test_strips_and_fans_all_face_one_way(tmp_path, mode, order):
    places = np.array([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)])[order]
    assert fronts(corners(one_mesh(places, mode=mode), tmp_path)).tolist() == [[0, 1, 0]] * 2


def changed(key, **values):
    return lambda file: file.json[key][0].update(values)


def primitive(**values):
    return lambda file: file.json["meshes"][0]["primitives"][0].update(values)


def textured(change):
    def apply(file):
        use = file.texture([[(1, 2, 3)]])
        primitive(material=file.add("materials", pbrMetallicRoughness={"baseColorTexture": use}))(file)
        change(file)

    return apply


def chain(file):
    file.json["nodes"] = [{"children": [index + 1]} for index in range(5000)] + [{"mesh": 0}]


REFUSALS = {
    "KHR_draco_mesh_compression": lambda file: file.json.update(
        extensionsRequired=["KHR_draco_mesh_compression"]
    ),
    "version '1.0'": lambda file: file.json.update(asset={"version": "1.0"}, nodes={}),
    "lines": primitive(mode=1),
    "skinning": changed("nodes", skin=0),
    "morph target": changed("meshes", weights=[0.5]),
    "EXT_mesh_gpu_instancing": changed("nodes", extensions={"EXT_mesh_gpu_instancing": {}}),
    "SpecularGlossiness": textured(
        changed("materials", extensions={"KHR_materials_pbrSpecularGlossiness": {}})
    ),
    "EXT_texture_webp": textured(changed("textures", source=None, extensions={"EXT_texture_webp": {}})),
    "TEXCOORD_0": textured(lambda file: None),
    "picture is cut short": textured(lambda file: file.json["bufferViews"][1].update(byteLength=40)),
    "own ancestor": lambda file: (changed("nodes", children=[0])(file), file.add("scenes", nodes=[0])),
    "nested deeper": chain,
    "5,000 primitives": lambda file: file.json.update(nodes=[{"mesh": 0}] * 5001),
    "20,000,000 numbers": changed("accessors", count=2**31, bufferView=None),
    "past the end of its buffer view": changed("accessors", count=6),
    "whole numbers below 3": lambda file: primitive(indices=file.accessor([0, 1, 3], "u2"))(file),
    r"meshes\[7\]": changed("nodes", mesh=7),
    r"nodes\[0\].mesh: expected": changed("nodes", mesh=-1),
    "reaches over": changed("nodes", scale=[1e308] * 3),
    "no size": changed("nodes", scale=[0, 0, 0]),
    "no triangles": changed("nodes", mesh=None),
}


@pytest.mark.parametrize("named", REFUSALS)
def test_what_cannot_be_drawn_is_refused_by_name(tmp_path, named):
    REFUSALS[named](file := one_mesh())
    with pytest.raises(InputError, match=named):
        read_model(file.write(tmp_path / "a.glb"))


@pytest.mark.parametrize(
    "uri", ["../b.bin", "%2e%2e/b.bin", "..\\b.bin", "file:b.bin", "link.bin", "ABSOLUTE"]
)
def test_a_uri_cannot_leave_the_models_folder(tmp_path, uri):
    file = one_mesh()
    (tmp_path / "b.bin").write_bytes(file.data)
    path = file.write(tmp_path / "in" / "a.gltf", uri.replace("ABSOLUTE", str(tmp_path / "b.bin")))
    (tmp_path / "in" / "link.bin").symlink_to(tmp_path / "b.bin")
    with pytest.raises(InputError, match="outside the model's own folder"):
        read_model(path)


def test_a_file_beside_the_model_is_found_by_its_escaped_name(tmp_path):
    file = one_mesh()
    (tmp_path / "my data.bin").write_bytes(file.data)
    assert read_model(file.write(tmp_path / "a.gltf", "my%20data.bin")).places_m() == pytest.approx(
        ours(TRIANGLE)
    )


def test_a_cut_file_is_refused_and_a_damaged_one_raises_nothing_else(tmp_path):
    file = one_mesh(SQUARE, {"TEXCOORD_0": SQUARE_UVS})
    textured(lambda file: None)(file)
    path, draws = file.write(tmp_path / "a.glb"), random.Random(1)
    whole = path.read_bytes()
    for length in range(0, len(whole), 7):
        path.write_bytes(whole[:length])
        with pytest.raises(InputError):
            read_model(path)
    for _ in range(300):
        damaged = bytearray(whole)
        damaged[draws.randrange(len(whole))] = draws.choice(b"0123456789-\xff")
        path.write_bytes(damaged)
        with suppress(InputError):
            read_model(path)


def test_deeply_nested_json_is_refused(tmp_path):
    path = tmp_path / "a.gltf"
    path.write_text(json.dumps({"asset": {"version": "2.0"}})[:-1] + ', "extras":' + "[" * 100_000)
    with pytest.raises(InputError, match="nested too deeply"):
        read_model(path)


def test_a_rotor_turns_about_its_own_middle_which_is_put_over_the_records_hub(tmp_path):
    catalogue, record = find_aircraft(str(gull(tmp_path / "gull.glb", tmp_path / "gull.toml")))
    aircraft = record.spec(AircraftSpec)
    main, tail = rig_of(catalogue, aircraft).rotors
    assert main.shaft[3, :2] == pytest.approx(rotor_mounts(aircraft)[0].hub_m[:2])
    assert (tail.shaft - main.shaft)[3, :3] == pytest.approx([-0.3, -5, -1])
    assert np.array([main.shaft[2, :3], tail.shaft[2, :3]]) == pytest.approx(np.eye(3)[[2, 0]], abs=1e-6)
    assert main.radius_m == pytest.approx(6.0, abs=0.01)


def test_a_model_can_be_scaled_turned_and_have_nodes_hidden(tmp_path):
    path = gull(tmp_path / "gull.glb", tmp_path / "gull.toml")
    more = 'model.scale = 2\nmodel.heading_deg = 90\nmodel.hidden = ["Main"]'
    path.write_text(path.read_text().replace('model.main_rotor = ["Main"]', more))
    catalogue, record = find_aircraft(str(path))
    body, (main, tail) = rig_of(catalogue, record.spec(AircraftSpec))
    assert (main, body.triangles) == (None, 4)
    assert np.ptp(body.places_m(), axis=0) == pytest.approx([16, 4, 4])
    assert tail.shaft[3, 0] == pytest.approx(-7.9)


def test_check_names_a_wrong_node_and_a_missing_file(tmp_path):
    path = gull(tmp_path / "gull.glb", tmp_path / "gull.toml")
    path.write_text(path.read_text().replace('"Main"', '"Mian"'))
    with pytest.raises(InputError, match=r"model.main_rotor.*did you mean 'Main'"):
        check_file(path)
    (tmp_path / "gull.glb").unlink()
    with pytest.raises(InputError, match=r"model.file: 'gull.glb' is neither"):
        check_file(path)


def test_a_pack_finds_its_own_models_and_is_refused_for_a_bad_one(tmp_path):
    gull(tmp_path / "models" / "gull.glb", tmp_path / "techref" / "birds" / "gull.toml")
    (tmp_path / "pack.toml").write_text('format = 1\nid = "isles"\ntitle = "Isles"\n')
    assert check_pack(tmp_path).models == ["gull.glb"]
    one_mesh(mode=0).write(tmp_path / "models" / "spare.glb")
    with pytest.raises(InputError, match=r"spare.glb.*points"):
        check_pack(tmp_path)


def test_real_models_have_their_known_triangles_and_bounds(samples):
    folder = samples / "models"
    for row in csv.DictReader((folder / "expected.csv").read_text().splitlines()):
        if row["extensions_required"]:
            with pytest.raises(InputError, match=row["extensions_required"]):
                read_model(folder / row["file"])
            continue
        model = read_model(folder / row["file"])
        bounds = ours([[row[f"{end}_{axis}"] for axis in "xyz"] for end in ("min", "max")])
        assert model.triangles == int(row["triangles_instanced"])
        assert np.array(model.bounds_m()) == pytest.approx(np.sort(bounds, axis=0), abs=1e-3)
