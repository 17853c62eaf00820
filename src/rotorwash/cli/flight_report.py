"""How `run` and `replay` tell of a flight."""

from collections.abc import Mapping

from rich.text import Text

from rotorwash.cli import terminal
from rotorwash.protocol.realism import described
from rotorwash.records import summary
from rotorwash.records.recording import Recording

_WIDEST = 100
_FIGURE_COLUMNS = 40
_VERDICT_STYLES = {"success": "bold green", "failure": "bold red", "unfinished": "bold yellow"}


def as_json(recording: Recording) -> dict[str, object]:
    return {
        "outcome": recording.outcome,
        "reason": recording.reason,
        "seconds": recording.seconds,
        "ticks": recording.ticks,
        "digest": recording.digest,
        "mission": recording.scenario.mission.id,
        "aircraft": recording.scenario.aircraft_id,
        "seed": recording.seed,
        "realism": described(summary.realism_at_start(recording)),
        "physics_version": recording.physics_version,
    }


def show(recording: Recording) -> None:
    """The map, the result and the key figures."""
    from rotorwash.cli.text_map import text_map

    out, scenario = terminal.out, recording.scenario
    title, width = _one_line(scenario.mission.spec.title), min(out.width, _WIDEST)
    flown = f"  {_one_line(scenario.aircraft.name)}, seed {recording.seed}"
    if (realism := summary.realism(recording)) != "standard":
        flown += f", realism: {realism}"
    out.print(Text.assemble("\n", (title, "bold"), flown), width=width)
    for line in text_map(recording, out, width):
        out.print(line, no_wrap=True, crop=True)
    verdict = (summary.VERDICTS[recording.outcome], _VERDICT_STYLES[recording.outcome])
    out.print(Text.assemble("\n", verdict, "  ", _one_line(summary.explanation(recording))), width=width)

    cells = [
        Text.assemble(
            f"  {figure.label:<16}",
            (f"{figure.value} {figure.unit} ".ljust(9), "bold"),
            (figure.note.ljust(13), "dim"),
        )
        for figure in summary.key_figures(recording)
    ]
    abreast = max(1, width // _FIGURE_COLUMNS)
    for start in range(0, len(cells), abreast):
        row = Text("").join(cells[start : start + abreast])
        row.rstrip()
        out.print(row)
    out.print()


def suggest(steps: Mapping[str, str]) -> None:
    """What to try next: each purpose with its command, which is never wrapped, so that it can be copied."""
    terminal.say("Next", "bold")
    width = max(map(len, steps))
    for purpose, typed in steps.items():
        line = Text.assemble(f"  {purpose:<{width}}  ", (terminal.printable(typed), "cyan"))
        terminal.out.print(line, soft_wrap=True)


def _one_line(text: str) -> str:
    return terminal.printable(" ".join(text.split()))
