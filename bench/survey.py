"""Runs every benchmark beside its peers, prints one table, and draws the flock's scaling chart.

usage: survey.py COMMAND CHART.svg
"""

import json
import math
import subprocess
import sys
from pathlib import Path
from typing import Any

Result = dict[str, Any]

SIZES = (1_000, 10_000, 100_000, 1_000_000, 4_000_000)
COLOURS = ("#1668b4", "#8a8a8a", "#c9731a")
LEFT, BOTTOM, WIDTH, HEIGHT = 60, 275, 400, 250


def bench(command: str, *arguments: str) -> str:
    return subprocess.run([command, "bench", *arguments], stdout=subprocess.PIPE, text=True, check=True).stdout


def measure(command: str, *arguments: str) -> Result:
    result: Result = json.loads(bench(command, *arguments, "--json"))
    return result


def figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def verdict(peer: Result, bar: str) -> str:
    if bar not in peer:
        return ""
    return figure(peer[bar]) + (", missed" if peer["ratio"] < peer[bar] else "")


def print_rows(result: Result) -> None:
    own = [f"`{result['workload']}`", f"{result['agents']:,}", figure(result["ms_per_step"])]
    rivals = [[peer["name"], figure(peer["ms_per_step"]), figure(peer["ratio"]), verdict(peer, "target"),
               verdict(peer, "goal")] for peer in result["peers"]]
    for rival in rivals or [[""] * 5]:
        print("|", " | ".join(own + rival), "|", flush=True)


def chart(results: list[Result]) -> str:
    """The time of a step against the number of agents, on logarithmic axes."""
    series: dict[str, list[tuple[float, float]]] = {}
    for result in results:
        for entry in [{**result, "name": "Throng"}, *result["peers"]]:
            series.setdefault(entry["name"], []).append((result["agents"], entry["ms_per_step"]))
    powers = [math.log10(ms) for points in series.values() for _, ms in points]
    low, high = math.floor(min(powers)), math.ceil(max(powers))

    def x(agents: float) -> float:
        return LEFT + WIDTH * math.log(agents / SIZES[0], SIZES[-1] / SIZES[0])

    def y(ms: float) -> float:
        return BOTTOM - HEIGHT * (math.log10(ms) - low) / (high - low)

    parts = ['<svg xmlns="http://www.w3.org/2000/svg" width="600" height="320" font-family="sans-serif" '
             'font-size="12">\n<rect width="600" height="320" fill="white"/>',
             f'<text x="{LEFT}" y="14">Milliseconds a step, for a flock with 32 neighbours each</text>',
             f'<text x="{LEFT + WIDTH / 2}" y="{BOTTOM + 36}" text-anchor="middle">agents</text>']
    for ms in (10.0**power for power in range(low, high + 1)):
        parts.append(f'<path d="M{LEFT} {y(ms):.1f}h{WIDTH}" stroke="#ddd"/>'
                     f'<text x="{LEFT - 8}" y="{y(ms) + 4:.1f}" text-anchor="end">{ms:,g}</text>')
    for agents in SIZES:
        parts.append(f'<text x="{x(agents):.1f}" y="{BOTTOM + 18}" text-anchor="middle">{agents:,}</text>')
    for (name, points), colour in zip(series.items(), COLOURS):
        line = " ".join(f"{x(agents):.1f},{y(ms):.1f}" for agents, ms in points)
        parts.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>'
                     f'<text x="{LEFT + WIDTH + 8}" y="{y(points[-1][1]) + 4:.1f}" fill="{colour}">{name}</text>')
    return "\n".join([*parts, "</svg>\n"])


def main(command: str, chart_path: str) -> None:
    print("| Workload | Agents | Throng, ms | Peer | Peer, ms | Ratio | Target | Goal |\n" + "|---" * 8 + "|")
    for workload in bench(command, "--list").split():
        print_rows(measure(command, workload))
    Path(chart_path).write_text(chart([measure(command, "flock", "--agents", str(agents)) for agents in SIZES]))
    print(f"The scaling chart is in {chart_path}", file=sys.stderr)


if __name__ == "__main__":
    main(*sys.argv[1:])
