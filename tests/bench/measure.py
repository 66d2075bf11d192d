"""Times shell lines side by side, and prints each beside its peers."""

import os
import shutil
import subprocess
import tempfile
import time
from dataclasses import dataclass
from statistics import median_high

ROUNDS = 5
ENOUGH_SECONDS = 2.0


@dataclass
class Cost:
    cpu: float  # seconds, of all processes of the line
    wall: float
    peak: float  # megabytes, of the largest process
    failure: str = ""  # the last message of a line that exited with 1


@dataclass
class Contender:
    name: str
    line: str  # for bash, or one command with no shell syntax if `repeat` is set
    scale: float = 1.0  # a slow peer gets a sample of the input, and is scaled up
    repeat: int = 0  # for runs too short to time one by one
    may_fail: bool = False  # exit status 1 is the right answer to its input

    def is_installed(self) -> bool:
        return all(shutil.which(word) for word in self.line.split()[:1])


def last_line(messages: bytes) -> str:
    return messages.decode(errors="replace").strip().rpartition("\n")[2]


def spawn(command: list[str]) -> Cost:
    """Times a command, with its output thrown away. Any status above 1 ends the benchmark."""
    with tempfile.TemporaryFile() as errors:
        streams = [
            (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
            (os.POSIX_SPAWN_DUP2, errors.fileno(), 2),
        ]
        start = time.perf_counter()
        _, status, usage = os.wait4(
            os.posix_spawnp(command[0], command, os.environ, file_actions=streams), 0
        )
        cost = Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, 0)
        if status:
            errors.seek(0)
            cost.failure = last_line(errors.read()) or "no message"
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        raise SystemExit(f"failed: {' '.join(command)[:200]}\n{cost.failure}")
    return cost


def run_once(contender: Contender) -> Cost:
    direct = contender.line.split()
    command = direct if contender.repeat else ["bash", "-o", "pipefail", "-c", contender.line]
    # GNU time reports the peak: a child of Python would start from Python's own.
    with tempfile.NamedTemporaryFile("r") as report:
        cost = spawn(["time", "-q", "-f", "%M", "-o", report.name, *command])
        peak = int(report.read()) / 1024
    if contender.repeat:
        program = [shutil.which(direct[0]) or direct[0], *direct[1:]]
        runs = [spawn(program) for _ in range(contender.repeat)]
        cost.cpu = median_high(run.cpu for run in runs)
        cost.wall = median_high(run.wall for run in runs)
    failure = "" if contender.may_fail else cost.failure
    return Cost(cost.cpu * contender.scale, cost.wall * contender.scale, peak, failure)


def measure(contenders: list[Contender]) -> dict[str, Cost]:
    """The best of a few rounds. They take turns, so that all meet the same noise."""
    runs: dict[str, list[Cost]] = {contender.name: [] for contender in contenders}
    for _ in range(ROUNDS):
        for contender in contenders:
            done = runs[contender.name]
            if sum(cost.wall for cost in done) / contender.scale < ENOUGH_SECONDS:
                done.append(run_once(contender))
    return {
        name: Cost(
            min(c.cpu for c in costs),
            min(c.wall for c in costs),
            min(c.peak for c in costs),
            max(c.failure for c in costs),
        )
        for name, costs in runs.items()
    }


def compare(title: str, contenders: list[Contender], by_wall: bool = False) -> dict[str, Cost]:
    """Prints a table. Speed is relative to the first contender that is installed."""
    print(f"\n{title}")
    present = [contender for contender in contenders if contender.is_installed()]
    costs = measure(present)
    first = costs[present[0].name]
    print(f"  {'':44} {'CPU ms':>9} {'wall ms':>9} {'peak MB':>8} {'speed':>8}")
    for contender in contenders:
        cost = costs.get(contender.name)
        if not cost:
            print(f"  {contender.name:44} skipped: not installed")
            continue
        speed = first.wall / cost.wall if by_wall else first.cpu / cost.cpu
        print(
            f"  {contender.name:44} {cost.cpu * 1000:9.2f} {cost.wall * 1000:9.2f}"
            f" {cost.peak:8.1f} {speed:7.2f}x",
            flush=True,
        )
        if cost.failure:
            print(f"    FAILED, so these figures may be of less work: {cost.failure[:200]}")
    return costs


def shell(line: str) -> bytes:
    """The output of lines that must succeed. Their messages are shown only if one does not."""
    done = subprocess.run(["bash", "-e", "-o", "pipefail", "-c", line], capture_output=True)
    if done.returncode:
        raise SystemExit(f"failed: {line}\n{done.stderr.decode(errors='replace')}")
    return done.stdout
