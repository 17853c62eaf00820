"""Reads a glTF file's materials and their pictures."""

import io
import warnings

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from rotorwash.base.errors import quoted
from rotorwash.content.models import schema
from rotorwash.content.models.model import Floats, Material, Picture, Wrap
from rotorwash.content.models.source import Source

SIDE_LIMIT_PX = 8192
PIXEL_LIMIT = SIDE_LIMIT_PX * SIDE_LIMIT_PX
"""Of all the pictures together."""

# Without these a surface would have the wrong colour, or be opaque where it should be clear.
_REFUSED = ("KHR_materials_pbrSpecularGlossiness", "KHR_materials_transmission")
_WRAPS: dict[int, Wrap] = {10497: "repeat", 33071: "clamp", 33648: "mirror"}
_NEAREST = 9728


def on_screen(light: ArrayLike) -> Floats:
    """The levels of sRGB for linear light."""
    level = np.clip(light, 0.0, 1.0)
    shown: Floats = np.where(level < 0.0031308, 12.92 * level, 1.055 * level ** (1.0 / 2.4) - 0.055)
    return shown


class Materials:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._images: dict[int, NDArray[np.uint8]] = {}
        self._pictures: dict[tuple[int, schema.Sampler], Picture] = {}
        self._pixels = 0
        self.left_out: set[str] = set()

    def read(self, index: int | None) -> tuple[schema.Material, Material]:
        source = self._source
        written = (
            schema.Material() if index is None else source.item(source.gltf.materials, "materials", index)
        )
        if refused := [name for name in _REFUSED if name in written.extensions]:
            raise source.unsupported(f"materials[{index}]", quoted(refused[0]))
        surface = written.pbr_metallic_roughness
        finer = {
            "normal maps": written.normal_texture,
            "occlusion maps": written.occlusion_texture,
            "roughness maps": surface.metallic_roughness_texture,
        }
        self.left_out.update(name for name, use in finer.items() if use)
        return written, Material(
            self._picture(surface.base_color_texture),
            tuple(on_screen(written.emissive_factor).tolist()),
            self._picture(written.emissive_texture),
            written.alpha_mode,
            written.alpha_cutoff,
            written.double_sided,
            "KHR_materials_unlit" in written.extensions,
        )

    def _picture(self, use: schema.TextureUse | None) -> Picture | None:
        if use is None:
            return None
        source, gltf = self._source, self._source.gltf
        texture = source.item(gltf.textures, "textures", use.index)
        if texture.source is None:
            feature = quoted(next(iter(texture.extensions))) if texture.extensions else "having no image"
            raise source.unsupported(f"textures[{use.index}]", feature, "use PNG or JPEG")
        sampler = schema.Sampler()
        if texture.sampler is not None:
            sampler = source.item(gltf.samplers, "samplers", texture.sampler)
        if (key := (texture.source, sampler)) not in self._pictures:
            if texture.source not in self._images:
                self._images[texture.source] = self._texels(texture.source)
            else:
                self._spend(self._images[texture.source].shape[:2], f"textures[{use.index}]")
            wraps = _WRAPS[sampler.wrap_s], _WRAPS[sampler.wrap_t]
            self._pictures[key] = Picture(self._images[texture.source], wraps, sampler.mag_filter == _NEAREST)
        return self._pictures[key]

    def _texels(self, index: int) -> NDArray[np.uint8]:
        source, place = self._source, f"images[{index}]"
        image = source.item(source.gltf.images, "images", index)
        if image.buffer_view is not None:
            data = bytes(source.view(image.buffer_view))
        elif image.uri is not None:
            data = source.fetch(image.uri, place)
        else:
            raise source.error(place, "has no data")
        if not data.startswith((b"\x89PNG", b"\xff\xd8")):
            kind = "WebP" if data[8:12] == b"WEBP" else "KTX" if data[1:4] == b"KTX" else "this kind of image"
            raise source.unsupported(place, kind, "use PNG or JPEG")
        try:
            with warnings.catch_warnings(action="ignore"):
                picture = Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
                self._spend(picture.size, place)
                # Pillow would clip sixteen bits of grey to white, rather than scale them.
                is_deep = picture.mode.startswith("I")
                shallow = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8)) if is_deep else picture
                return np.asarray(shallow.convert("RGBA"))
        except Image.DecompressionBombError:
            raise source.error(place, f"over the limit of {SIDE_LIMIT_PX:,} pixels a side") from None
        except (OSError, ValueError, SyntaxError):
            raise source.error(place, "the picture is cut short or damaged") from None

    def _spend(self, size: tuple[int, ...], place: str) -> None:
        width, height = size
        self._pixels += width * height
        if max(width, height) > SIDE_LIMIT_PX or self._pixels > PIXEL_LIMIT:
            limit = f"{SIDE_LIMIT_PX:,} pixels a side, or {PIXEL_LIMIT:,} in all the pictures"
            raise self._source.error(place, f"over the limit of {limit}")
