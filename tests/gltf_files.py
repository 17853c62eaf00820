"""Builds small glTF files."""

import base64
import io
import json
import struct

import numpy as np
from PIL import Image

TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 2, 0)]
SQUARE = [(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, -1, 0), (1, 1, 0), (-1, 1, 0)]
"""It faces glTF's front, +Z."""
SQUARE_UVS = [(0, 1), (1, 1), (1, 0), (0, 1), (1, 0), (0, 0)]
HEAD = 'format = 1\nauthority = "CANONICAL_TECHREF_PLUS_EXPLICIT_SIMULATION_MODEL"\n'
_KINDS = {"i1": 5120, "u1": 5121, "i2": 5122, "u2": 5123, "u4": 5125, "f4": 5126}


class Builder:
    def __init__(self):
        self.json, self.data = {"asset": {"version": "2.0"}}, b""

    def add(self, key, **item):
        self.json.setdefault(key, []).append(item)
        return len(self.json[key]) - 1

    def view(self, data, **more):
        index = self.add("bufferViews", buffer=0, byteOffset=len(self.data), byteLength=len(data), **more)
        self.data += data + bytes(-len(data) % 4)
        return index

    def accessor(self, rows, kind="f4", **more):
        rows = np.array(rows, kind)
        shape = "SCALAR" if rows.ndim == 1 else f"VEC{rows.shape[1]}"
        known = {"componentType": _KINDS[kind], "count": len(rows), "type": shape}
        return self.add("accessors", bufferView=self.view(rows.tobytes()), **known, **more)

    def mesh(self, places=TRIANGLE, attributes=(), **more):
        named = {name: self.accessor(rows) for name, rows in {"POSITION": places, **dict(attributes)}.items()}
        return self.add("meshes", primitives=[{"attributes": named, **more}])

    def texture(self, texels, **more):
        png = io.BytesIO()
        Image.fromarray(np.array(texels, "u1")).save(png, "PNG")
        source = self.add("images", bufferView=self.view(png.getvalue()))
        return {
            "index": self.add("textures", source=source, sampler=self.add("samplers", magFilter=9728)),
            **more,
        }

    def write(self, path, uri=None):
        buffer = {"byteLength": len(self.data)}
        if path.suffix == ".gltf":
            buffer["uri"] = (
                uri or "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
            )
        text = json.dumps({**self.json, "buffers": [buffer]}).encode()
        if path.suffix == ".glb":
            text += b" " * (-len(text) % 4)
            body = struct.pack("<I4s", len(text), b"JSON") + text
            body += struct.pack("<I4s", len(self.data), b"BIN") + self.data
            text = struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text)
        return path


def one_mesh(places=TRIANGLE, attributes=(), **more):
    file = Builder()
    file.add("nodes", mesh=file.mesh(places, attributes, **more))
    return file


def gull(model_path, catalogue_path):
    """An aircraft whose model is a magenta cross of sheets, with rotors far from their nodes' origins."""
    file, square = Builder(), np.array(SQUARE, float)
    paint = file.add("materials", pbrMetallicRoughness={"baseColorFactor": [1, 0, 1, 1]}, doubleSided=True)
    hull = np.concatenate([square, square[:, ::-1] * (1, 1, 4)])
    file.add("nodes", name="Hull", mesh=file.mesh(hull, material=paint), children=[1, 2])
    file.add("nodes", name="Main", mesh=file.mesh(square[:, [0, 2, 1]] * (6, 0, 0.2) + (0, 2, 1)))
    file.add("nodes", name="Tail", mesh=file.mesh(square[:, ::-1] * (0, 1, 0.1) + (0.3, 1, -4)))
    file.write(model_path)
    catalogue_path.parent.mkdir(parents=True, exist_ok=True)
    catalogue_path.write_text(
        f'{HEAD}[aircraft.gull]\nbased_on = "uh-60a"\nshape = "gull-shape"\n[shape.gull-shape]\n'
        f'based_on = "black-hawk"\nmodel.file = "{model_path.name}"\n'
        'model.main_rotor = ["Main"]\nmodel.second_rotor = ["Tail"]\n'
    )
    return catalogue_path
