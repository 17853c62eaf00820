"""Builds shaders from the files in `glsl/`. Each holds both stages, under VERTEX and FRAGMENT."""

from pathlib import Path

from panda3d.core import GraphicsStateGuardian, Shader

NEAR_M = 0.05

_FOLDER = Path(__file__).with_name("glsl")


class Shaders:
    def __init__(self, driver: GraphicsStateGuardian) -> None:
        self._common = f"#define NEAR_M {NEAR_M}\n"
        if driver.has_extension("GL_ARB_clip_control"):
            self._common += "#define CLIP_CONTROL\n"
        self._common += (_FOLDER / "common.glsl").read_text("utf-8")

    def load(self, name: str, *switches: str) -> Shader:
        source = self._common + (_FOLDER / f"{name}.glsl").read_text("utf-8")
        head = "#version 330\n" + "".join(f"#define {switch}\n" for switch in switches)
        vertex, fragment = (f"{head}#define {stage}\n{source}" for stage in ("VERTEX", "FRAGMENT"))
        return Shader.make(Shader.SL_GLSL, vertex, fragment)
