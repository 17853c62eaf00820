"""Builds shaders from the files in `glsl/`, and feeds them. Each file holds both stages."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from panda3d.core import GraphicsStateGuardian, LVecBase4f, NodePath, PTA_LVecBase4f, Shader

NEAR_M = 0.05

_FOLDER = Path(__file__).with_name("glsl")


@cache
def source_of(name: str) -> str:
    return (_FOLDER / f"{name}.glsl").read_text("utf-8")


class Shaders:
    def __init__(self, driver: GraphicsStateGuardian, is_arid: bool = False) -> None:
        self._common = f"#define NEAR_M {NEAR_M}\n" + "#define ARID\n" * is_arid
        if driver.has_extension("GL_ARB_clip_control"):
            self._common += "#define CLIP_CONTROL\n"
        self._common += source_of("common")

    def load(self, name: str, *switches: str) -> Shader:
        """A name such as `surface+model` joins two files."""
        source = self._common + "".join(map(source_of, name.split("+")))
        head = "#version 330\n" + "".join(f"#define {switch}\n" for switch in switches)
        vertex, fragment = (f"{head}#define {stage}\n{source}" for stage in ("VERTEX", "FRAGMENT"))
        return Shader.make(Shader.SL_GLSL, vertex, fragment)


class Uniform:
    """A `vec4` that changes often. Setting an input anew would rebuild the state of every node below."""

    def __init__(self, path: "NodePath[Any]", name: str) -> None:
        self._value = PTA_LVecBase4f.empty_array(1)
        path.set_shader_input(name, self._value)

    def set(self, values: Sequence[float]) -> None:
        self._value.set_element(0, LVecBase4f(*values))
