"""Times all that goes on round a step, from C, the commands and Python, and prints it beside its floors.

usage: calls.py BUILD_FOLDER [AGENTS]...

A cell is the milliseconds taken, and in brackets the floor's. docs/costs.md says what each floor is.
"""

import ctypes
import importlib
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

Row = tuple[str, float, float]

# A seed and a density that no default has.
FLOCK = ("flock", "--seed", "4711", "--set", "neighbours.radius=4.1")
LEAST_FOR_EVENTS = 10_000  # agents; the events of fewer take less time than runs vary by


def median_ms(work: Callable[[], object], tries: int = 3) -> float:
    times = []
    for _ in range(tries):
        start = time.perf_counter()
        work()
        times.append(1e3 * (time.perf_counter() - start))
    return statistics.median(times)


def output_of(*words: object) -> str:
    ended = subprocess.run([str(word) for word in words], capture_output=True, text=True, check=False)
    if ended.returncode != 0:
        sys.exit(f"calls.py: {words[0]} failed:\n{ended.stderr}")
    return ended.stdout


def write_ms(size: int) -> float:
    """A plain write of that many bytes, and the flush to disk."""
    block = bytes(min(size, 1 << 18))

    def write() -> None:
        with tempfile.TemporaryFile(dir=".", buffering=0) as file:
            for done in range(0, size, len(block)):
                file.write(block[:size - done])
            os.fsync(file.fileno())

    return median_ms(write)


def start_driver() -> None:
    """Prints how long the first OpenCL device takes to open and to build an empty kernel."""
    start = time.perf_counter()
    driver = ctypes.CDLL("libOpenCL.so.1")
    driver.clCreateContext.restype = driver.clCreateProgramWithSource.restype = ctypes.c_void_p
    platform, device, source = ctypes.c_void_p(), ctypes.c_void_p(), ctypes.c_char_p(b"kernel void none() {}")
    driver.clGetPlatformIDs(1, ctypes.byref(platform), None)
    driver.clGetDeviceIDs(platform, ctypes.c_uint64(0xFFFFFFFF), 1, ctypes.byref(device), None)
    context = ctypes.c_void_p(driver.clCreateContext(None, 1, ctypes.byref(device), None, None, None))
    program = ctypes.c_void_p(driver.clCreateProgramWithSource(context, 1, ctypes.byref(source), None, None))
    if driver.clBuildProgram(program, 0, None, None, None, None) != 0:
        sys.exit("calls.py: the first OpenCL device does not build an empty kernel")
    print(1e3 * (time.perf_counter() - start))


class Survey:
    """The rows for one number of agents. It writes files in the working folder."""

    def __init__(self, build: Path, agents: int) -> None:
        self.build, self.agents = build, agents
        self.flock = (*FLOCK, "--agents", agents)
        self.steps = max(2, min(200, 1_000_000 // agents))
        self.floors: dict[str, float] = {}

    def beside_steps(self, *arguments: object) -> float:
        """The time of a run, less that of its steps. It is the least of three, as rows are differences of these."""
        times: list[float] = []
        for _ in range(3):
            start = time.perf_counter()
            result = json.loads(output_of(self.build / "throng", "run", *arguments, "--json"))
            times.append(1e3 * (time.perf_counter() - start) - result["mean_ms"] * result["steps"])
        return min(times)

    def calls(self, scene: str) -> Iterator[Row]:
        for line in output_of(self.build / "bench/calls", scene, self.agents).splitlines():
            name, taken, floor = (part.strip() for part in line.split("\t"))
            self.floors[name] = float(floor)
            yield f"C, `{scene}`: {name}", float(taken), float(floor)

    def files(self) -> Iterator[Row]:
        driver = statistics.median(float(output_of(sys.executable, __file__, "--driver")) for _ in range(3))
        bare = self.beside_steps(*self.flock, "--steps", 0)
        yield "`throng run`: start and end", bare, driver + self.floors["create"]
        for ending in ("csv", "npy", "pvd"):
            taken = self.beside_steps(*self.flock, "--steps", self.steps - 1, "--trajectory", f"out.{ending}") - bare
            floor = write_ms(next(Path("out_steps").iterdir()).stat().st_size) if ending == "pvd" else \
                write_ms(Path(f"out.{ending}").stat().st_size) / self.steps
            yield f"`--trajectory` as `.{ending}`, a step", taken / self.steps, floor
        taken = self.beside_steps(*self.flock, "--steps", self.steps, "--save", "state", "--save-every", 1) - bare
        yield "`--save`", taken / self.steps, write_ms(Path("state").stat().st_size)
        output_of(self.build / "throng", "run", *self.flock, "--steps", 0, "--trajectory", "start.csv")
        taken = self.beside_steps(*FLOCK, "--start", "start.csv", "--steps", 0)
        yield "`--start`, the whole run", taken, driver + median_ms(lambda: output_of("wc", "-l", "start.csv"))

    def events(self) -> Iterator[Row]:
        """From a snapshot, since the time to build a navmesh varies by more than the events take."""
        output_of(self.build / "throng", "run", "horde", "--seed", 4711, "--agents", self.agents, "--steps", 0,
                  "--save", "horde.snapshot")
        run = ("--load", "horde.snapshot", "--steps", 6 * self.steps)
        taken = self.beside_steps(*run, "--events", "out.jsonl") - self.beside_steps(*run)
        written = Path("out.jsonl").read_bytes()
        thousands = written.count(b"\n") / 1000
        yield "`--events` of a horde, for 1,000", taken / thousands, write_ms(len(written)) / thousands

    def sweep(self) -> Iterator[Row]:
        def sweep_ms(seeds: int) -> float:
            def run() -> None:
                Path("table.csv").unlink(missing_ok=True)
                output_of(self.build / "throng", "sweep", *self.flock, "--steps", 0, "--measure", "speed",
                          "--seeds", seeds, "--output", "table.csv")
            return median_ms(run)

        taken = (sweep_ms(1 + self.steps) - sweep_ms(1)) / self.steps
        yield "`throng sweep`: a run of no steps", taken, self.floors["restart"] + self.floors["hash"] + write_ms(100)

    def ranks(self) -> Iterator[Row]:
        def step_ms(*program: object) -> float:
            result = json.loads(output_of(*program, "run", *self.flock, "--steps", 5 * self.steps, "--json"))
            return float(result["ms_per_step"])

        if (self.build / "throng-mpi").exists() and shutil.which("mpiexec"):
            yield ("`throng-mpi run` on two ranks: a step", step_ms("mpiexec", "-n", 2, self.build / "throng-mpi"),
                   step_ms(self.build / "throng"))

    def python(self) -> Iterator[Row]:
        os.environ.setdefault("THRONG_LIBRARY", str(self.build / "host/libthrong.so"))
        sys.path.append(str(Path(__file__).parent.parent / "examples"))
        module: Any = importlib.import_module("throng")
        with module.World("flock", agents=self.agents) as world:
            world.step(10)
            positions = world.read("position")
            yield ("Python: read `position`", median_ms(lambda: world.read("position"), 7),
                   median_ms(positions.copy, 7) + self.floors["change a knob"])

    def rows(self) -> Iterator[Row]:
        yield from self.calls("horde")
        yield from self.calls("flock")
        yield from self.files()
        yield from self.events() if self.agents >= LEAST_FOR_EVENTS else ()
        yield from self.sweep()
        yield from self.ranks()
        yield from self.python()


def main(build: str, *sizes: str) -> None:
    folder = Path(build).resolve()
    counts = [int(float(size)) for size in sizes] or [100, 10_000, 1_000_000]
    table: dict[str, dict[int, str]] = {}
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        os.chdir(scratch)
        for agents in counts:
            for name, taken, floor in Survey(folder, agents).rows():
                table.setdefault(name, {})[agents] = f"{taken:.3g} ({floor:.2g})" if floor < 100 and taken < 999 else \
                    f"{taken:.0f} ({floor:.0f})"
    print("| Agents |", " | ".join(f"{agents:,}" for agents in counts), "|\n" + "|---" * (len(counts) + 1) + "|")
    for name, cells in table.items():
        print(f"| {name} |", " | ".join(cells.get(agents, "") for agents in counts), "|")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    start_driver() if sys.argv[1] == "--driver" else main(*sys.argv[1:])
