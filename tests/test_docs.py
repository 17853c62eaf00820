"""The manual is run: every command and example of each page, in order, in an empty folder."""

import re
import zipfile
from functools import partial
from itertools import islice
from pathlib import Path

import following
import numpy as np
import pytest
from authoring import APT_DAT, hills, write_mission, write_tile
from careers import saved
from gltf_files import gull
from manual import PAGES, ROOT, blocks, example, page, prose
from msgspec.structs import fields
from PIL import Image

import rotorwash
from benchmarks.soak.sortie import soak
from rotorwash.base.folders import PACKAGE
from rotorwash.base.units import SUFFIXES, si_name
from rotorwash.career.campaign.unattended import play_campaign
from rotorwash.cli.main import COMMANDS
from rotorwash.content.schema import Spec
from rotorwash.content.techref import aircraft
from rotorwash.view.sight import Sight


def zipped_tile(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(path.stem, hills(42, 1).astype(">i2").tobytes())


# What a reader would bring, by the word that first mentions it.
INPUTS = {
    "N42E001.hgt.zip": zipped_tile,
    "N16W062.hgt": lambda path: write_tile(path, hills(16, -62) // 20),
    "apt.dat": lambda path: path.write_text(
        APT_DAT.replace("XVAL", "TFFR").replace(" 49.", " 16.").replace(" 011.", " -61."), encoding="utf-8"
    ),
    "alps.png": lambda path: Image.fromarray(40 * hills(45, 6, 61).astype(np.uint16)).save(path),
    "my-theatre/theatre.toml": lambda path: np.save(path.with_name("heights.npy"), np.full((9, 9), 1000)),
    "gull.glb": lambda path: gull(path, Path("unused.toml")),
    "isles/pack.toml": lambda path: write_mission(path.parent / "missions", name="atoll-raid.toml"),
    "hop.toml": lambda path: write_mission(path.parent, ("wind_kt", "wnid_kt"), ("uh-60a", "uh60")),
    "Hana Olsen": lambda path: saved(name=path.name),
}

# By how a command begins, the options that shorten it. The last of two like options counts.
SHORTER = {
    "rotorwash run": "--seconds 2",
    "rotorwash replay": "--view 2d",
    "rotorwash airfield": "--aircraft 2 --minutes 1",
    "rotorwash theatre import": "--size-km 4",
    "rotorwash batch": "--seeds 1 --seconds 1 --workers 1",
    "rotorwash shot": "--at 1 --size 160x90 --quality low",
}

ONE_MINUTE = {
    "rotorwash.generate.write_up._TIME_LIMIT_MIN": 1,
    "rotorwash.generate.write_up._CARRYING_LIMIT_MIN": 1,
}
# Each script's smallest form: other values for its options, and for the constants that dotted names lead to.
SMALLEST = {
    "benchmarks.airfields": {"files": [Path("apt.dat")], "benchmarks.airfields.AIRCRAFT": 1},
    "benchmarks.campaigns": ONE_MINUTE
    | {
        "seeds": [1],
        "theatre": ["tamarind"],
        "benchmarks.campaigns.play_campaign": lambda begun: islice(play_campaign(begun), 1),
    },
    "benchmarks.combat": {
        "benchmarks.combat.UNITS": (8, 16),
        "benchmarks.combat.SECONDS": 1,
        "benchmarks.combat.LEAD_IN_S": 1,
    },
    "benchmarks.frame_rate": {
        "mission": "first-light",
        "views": [Sight.TACTICAL],
        "at": 0,
        "window": False,
        "size": (160, 90),
        "frames": 2,
        "benchmarks.frame_rate.WARM_UP_FRAMES": 0,
    },
    "benchmarks.fuzz": {"readers": ["settings"], "cases": 1},
    "benchmarks.lifting": {
        "benchmarks.lifting.LOADS_KG": {"uh-60a": 1800},
        "benchmarks.lifting.product": lambda *axes: [[each[0] for each in axes]],
    },
    "benchmarks.long_sortie": {"minutes": 10, "stick": True, "benchmarks.long_sortie.REPORT_S": 2},
    "benchmarks.missions": {"missions": ["./minute.toml"], "seeds": 1},
    "benchmarks.orders": {"seeds": [1], "sorties.LONGEST_S": 10},
    "benchmarks.pilots": {
        "aircraft": ["oh-6a"],
        "benchmarks.pilots.SEEDS": [],
        "benchmarks.pilots.HOUR_S": 5,
    },
    "benchmarks.recording": {"minutes": 0.02},
    "benchmarks.soak": {"hours": 0, "benchmarks.soak.__main__.soak": partial(soak, longest_s=2)},
    "benchmarks.sorties": ONE_MINUTE | {"seeds": [1], "no_orders": True},
    "tools.make_cumberland": {"tools.make_cumberland.SHIPPED": Path()},
    "tools.make_theatres": {
        "tools.make_theatres.SHIPPED": Path(),
        "tools.make_theatres.worn": lambda heights_m, *_, **__: heights_m,
    },
    "tools.draw_portraits": {"tools.draw_portraits.PICTURE": Path("portraits.jpg")},
    "tools.draw_fleet": {
        "tools.draw_fleet.PICTURE": Path("fleet.jpg"),
        "tools.draw_fleet.ROWS": [["oh-6a"]],
        "tools.draw_fleet.RENDER_PX": (640, 360),
        "tools.draw_fleet.WIDTH_PX": 480,
    },
}
DRAWING_SCRIPTS = {"benchmarks.frame_rate", "tools.draw_fleet"}

# These are imported and parse the options that they are shown with, and go no further.
ONLY_PARSED = {
    "benchmarks.against_jsbsim": "it needs JSBSim, which is not among the development tools",
    "benchmarks.headless": "it times a compilation from nothing",
    "benchmarks.launch": "it times a compilation from nothing",
    "benchmarks.world": "it compiles a kernel of its own",
    "benchmarks.memory": "even one of its sorties opens every screen and view, which tests/app does",
    "benchmarks.importing": "it times a new process",
    "benchmarks.saving": "it times a new process",
    "tools.draw_gallery": "it starts a process for `shot`, which is run here",
    "validation": "test_validation.py works out its whole page",
}
NOT_RUN = {
    "python3 run.py test": "it is this suite",
    ".ci/run": "it runs this suite",
    "pip": "it needs the network; .ci/wheel builds and installs the package",
}


def starting(table, words):
    line = f"{' '.join(words)} "
    return next((value for start, value in table.items() if line.startswith(f"{start} ")), "")


def opens_a_window(words):
    match words:
        case ["rotorwash"] | ["rotorwash", "fly", *_]:
            return True
        case ["rotorwash", "view" | "replay", *options]:
            return not {"--shot", "--json", "--verify"} & {*options}
    return "--watch" in words


def commands(name):
    typed = (each for each in blocks(name) if each.kind in ("console", "inline"))
    return [words for block in typed for words, _ in following.commands_of(block)]


def bring(mentioned):
    for word in mentioned:
        if word in INPUTS and not (path := Path(word)).exists():
            path.parent.mkdir(exist_ok=True)
            INPUTS[word](path)


def follow(block, cli):
    if block.kind == "toml":
        bring([block.file])
        following.save(block, cli)
    elif block.kind == "python":
        following.execute(block)
    elif block.kind in ("console", "inline"):
        for words, shown in following.commands_of(block):
            bring(words)
            if starting(NOT_RUN, words) or words[:2] == ["python", "-m"]:
                continue
            assert words[0] == "rotorwash", f"nothing runs {words}"
            arguments = words[1:] + starting(SHORTER, words).split()
            if block.kind == "inline":
                # A sentence only mentions a command, so it is enough that it has those options.
                following.type_in([*(each for each in words[1:] if each != "COMMAND"), "--help"], [], cli)
            elif opens_a_window(words):
                following.open_window(arguments, cli)
            else:
                following.type_in(arguments, shown, cli)
    else:
        assert block.kind == "text", f"nothing runs a block of the kind {block.kind!r}"
        assert not re.search(r"^(\$|rotorwash|python3?|pip) ", block.text, re.MULTILINE), "it holds a command"


def draws(name):
    return any(opens_a_window(words) or {"shot", "--shot"} & {*words} for words in commands(name))


def case(name, needs_opengl):
    return pytest.param(name, marks=[pytest.mark.needs_opengl] * needs_opengl)


@pytest.mark.parametrize("name", [case(name, draws(name)) for name in PAGES])
def test_a_reader_can_follow_the_page_from_top_to_bottom(name, cli):
    assert len(re.findall(r"^ *(```|~~~)", page(name), re.MULTILINE)) == 2 * sum(
        each.kind != "inline" for each in blocks(name)
    )
    for block in blocks(name):
        follow(block, cli)


SCRIPT_LINES = [
    words[2:]
    for name in PAGES
    for words in commands(name)
    if words[:2] == ["python", "-m"] and not words[2].endswith(".NAME")
]
SCRIPTS = sorted({module for module, *_ in SCRIPT_LINES})


@pytest.mark.parametrize("module", [case(each, each in DRAWING_SCRIPTS) for each in SCRIPTS])
def test_each_script_runs_in_its_smallest_form(module, cli, capsys):
    bring(["apt.dat"])
    write_mission(Path(), ("[weather]", "time_limit_min = 1\n[weather]"), name="minute.toml")
    before = set(Path().iterdir())
    first, *others = (arguments for each, *arguments in SCRIPT_LINES if each == module)
    following.run_script(module, first, None if module in ONLY_PARSED else SMALLEST[module])
    for arguments in others:
        following.run_script(module, arguments, None)
    assert module in ONLY_PARSED or capsys.readouterr().out or set(Path().iterdir()) > before


def test_every_script_is_in_the_manual_and_no_table_here_has_a_stale_line():
    found = [
        path
        for folder in ("benchmarks", "tools")
        for path in (ROOT / folder).glob("[a-z]*")
        if path.suffix == ".py" or (path / "__main__.py").exists()
    ]
    assert {f"{path.parent.name}.{path.stem}" for path in found} | {"validation"} == {*SCRIPTS}
    assert {*SMALLEST} ^ {*ONLY_PARSED} == {*SCRIPTS}
    typed = [words for name in PAGES for words in commands(name)]
    assert [each for each in SHORTER | NOT_RUN if not any(starting({each: True}, w) for w in typed)] == []
    assert [each for each in INPUTS if not any(each in page(name) for name in PAGES)] == []


@pytest.mark.parametrize("file", ["evening-hop.toml", "farm-run.toml", "landing.toml", "circuit.toml"])
def test_the_autopilot_completes_the_example_mission(file, tmp_path):
    (path := tmp_path / file).write_text(example(file), encoding="utf-8")
    sim = rotorwash.Simulation.load(path)
    while sim.outcome == "unfinished":
        sim.step(600)
    assert sim.outcome == "success"


def test_every_command_and_unit_is_in_the_manual():
    assert [name for name in COMMANDS if f"| `{name}" not in page("commands")] == []
    units = [unit for each in SUFFIXES.values() for unit in each]
    assert [unit for unit in units if f"`_{unit}`" not in page("catalogue")] == []


def test_every_key_of_an_aircraft_and_every_public_name_is_in_the_manual():
    documented = {si_name(word) for word in re.findall(r"`(\w+)`", page("aircraft"))}
    tables = [each for each in vars(aircraft).values() if isinstance(each, type) and issubclass(each, Spec)]
    assert {field.name for table in tables for field in fields(table)} <= documented
    assert [name for name in rotorwash.__all__ if f"`{name}" not in page("python")] == []


def anchors(name):
    headings = re.findall(r"^#+ (.*)", prose(name), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_every_link_leads_to_a_file_and_a_heading_and_the_readme_lists_every_page():
    broken = []
    for name, path in PAGES.items():
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose(name)):
            target = path.parent / file if file else path
            if not target.exists() or (anchor and anchor not in anchors(target.stem)):
                broken.append(f"{name}: {file}#{anchor}")
    assert broken == []
    assert [name for name in PAGES if f"(docs/{name}.md)" not in page("README")] == ["README"]


def test_every_source_path_in_the_manual_exists_and_every_page_that_the_source_names():
    folders = (PACKAGE, *(ROOT / each for each in ("tests", "benchmarks", "tools", "examples", "validation")))
    files = [path for folder in folders for path in folder.rglob("*") if "__pycache__" not in path.parts]
    known = "\n".join(f"{path.as_posix()}{'/' * path.is_dir()}" for path in (*files, *folders)) + "\n"
    missing = []
    for name in PAGES:
        # On other pages, a bare folder is one of the user's.
        folder = r"[\w/]+/" if name in ("architecture", "contributing") else r"src/[\w/]+/"
        paths = {*re.findall(rf"`([a-z_/]+\.py|{folder})`", prose(name))} - {"run.py"}
        missing += (f"{name}: {each}" for each in paths if f"/{each}\n" not in known)
    for path in (each for each in files if each.suffix == ".py"):
        named = re.findall(r"docs/([\w-]+)\.md", path.read_text(encoding="utf-8"))
        missing += (f"{path.name}: {each}.md" for each in named if each not in PAGES)
    assert missing == []
