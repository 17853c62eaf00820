"""As much of glTF 2.0's JSON as decides what a model looks like."""

from typing import Annotated, Literal

from msgspec import Meta, Raw, Struct

from rotorwash.content.models.model import Alpha

ITEM_LIMIT = 20_000
"""Of nodes, meshes, accessors or anything else that a file lists."""

Index = Annotated[int, Meta(ge=0, le=2**32)]
Count = Annotated[int, Meta(ge=1, le=2**32)]
Level = Annotated[float, Meta(ge=0, le=1.001)]
Three = tuple[float, float, float]
Listed = Meta(max_length=ITEM_LIMIT)


class Part(Struct, frozen=True, kw_only=True, rename="camel"):
    pass


class Asset(Part, frozen=True):
    version: str
    min_version: str = "2.0"


class Buffer(Part, frozen=True):
    byte_length: Index
    uri: str | None = None


class BufferView(Part, frozen=True):
    buffer: Index
    byte_length: Index
    byte_offset: Index = 0
    byte_stride: Annotated[int, Meta(ge=0, le=252)] = 0


class SparseRun(Part, frozen=True):
    buffer_view: Index
    byte_offset: Index = 0
    component_type: Literal[5121, 5123, 5125] = 5125


class Sparse(Part, frozen=True):
    count: Count
    indices: SparseRun
    values: SparseRun


class Accessor(Part, frozen=True):
    component_type: Literal[5120, 5121, 5122, 5123, 5125, 5126]
    count: Count
    type: str
    buffer_view: Index | None = None
    byte_offset: Index = 0
    normalized: bool = False
    sparse: Sparse | None = None


class Image(Part, frozen=True):
    uri: str | None = None
    buffer_view: Index | None = None


class Sampler(Part, frozen=True):
    mag_filter: int = 9729
    wrap_s: Literal[10497, 33071, 33648] = 10497
    wrap_t: Literal[10497, 33071, 33648] = 10497


class Texture(Part, frozen=True):
    source: Index | None = None
    sampler: Index | None = None
    extensions: dict[str, Raw] = {}


class TextureTransform(Part, frozen=True):
    offset: tuple[float, float] = (0.0, 0.0)
    rotation: float = 0.0
    scale: tuple[float, float] = (1.0, 1.0)
    tex_coord: Index | None = None


class TextureExtensions(Struct, frozen=True):
    KHR_texture_transform: TextureTransform = TextureTransform()


class TextureUse(Part, frozen=True):
    index: Index
    tex_coord: Index = 0
    extensions: TextureExtensions = TextureExtensions()


class Surface(Part, frozen=True):
    base_color_factor: tuple[Level, Level, Level, Level] = (1.0, 1.0, 1.0, 1.0)
    base_color_texture: TextureUse | None = None
    roughness_factor: Level = 1.0
    metallic_roughness_texture: TextureUse | None = None


class Material(Part, frozen=True):
    pbr_metallic_roughness: Surface = Surface()
    emissive_factor: tuple[Level, Level, Level] = (0.0, 0.0, 0.0)
    emissive_texture: TextureUse | None = None
    normal_texture: TextureUse | None = None
    occlusion_texture: TextureUse | None = None
    alpha_mode: Alpha = "OPAQUE"
    alpha_cutoff: float = 0.5
    double_sided: bool = False
    extensions: dict[str, Raw] = {}


class Primitive(Part, frozen=True):
    attributes: dict[str, Index]
    indices: Index | None = None
    material: Index | None = None
    mode: Literal[0, 1, 2, 3, 4, 5, 6] = 4
    extensions: dict[str, Raw] = {}


class Mesh(Part, frozen=True):
    primitives: Annotated[list[Primitive], Listed]
    weights: list[float] = []


class Node(Part, frozen=True):
    name: str = ""
    children: Annotated[list[Index], Listed] = []
    mesh: Index | None = None
    skin: Index | None = None
    weights: list[float] | None = None
    matrix: Annotated[list[float], Meta(min_length=16, max_length=16)] | None = None
    translation: Three = (0.0, 0.0, 0.0)
    rotation: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 1.0)
    scale: Three = (1.0, 1.0, 1.0)
    extensions: dict[str, Raw] = {}


class Scene(Part, frozen=True):
    nodes: Annotated[list[Index], Listed] = []


class Head(Part, frozen=True):
    """What every version has, and so can be read before the version is known."""

    asset: Asset
    extensions_required: list[str] = []


class Gltf(Part, frozen=True):
    extensions_used: list[str] = []
    scene: Index = 0
    scenes: Annotated[list[Scene], Listed] = []
    nodes: Annotated[list[Node], Listed] = []
    meshes: Annotated[list[Mesh], Listed] = []
    materials: Annotated[list[Material], Listed] = []
    textures: Annotated[list[Texture], Listed] = []
    samplers: Annotated[list[Sampler], Listed] = []
    images: Annotated[list[Image], Listed] = []
    accessors: Annotated[list[Accessor], Listed] = []
    buffer_views: Annotated[list[BufferView], Listed] = []
    buffers: Annotated[list[Buffer], Listed] = []
    animations: list[Raw] = []
