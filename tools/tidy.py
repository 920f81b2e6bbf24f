#!/usr/bin/env python3
"""tools/tidy.py BUILD [TARGET]... runs clang-tidy on all C++ of the project, or on that of some targets.

Each target's sources are checked as one translation unit, since most of the time goes into the headers they share.
"""
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SOURCES = {path for folder in ("lib", "tools", "test", "docs") for path in (ROOT / folder).rglob("*.cpp")}


@dataclass
class Target:
    name: str
    flags: list[str]
    sources: list[Path] = field(default_factory=list)


def sources_of(path: Path) -> list[Path]:
    """The project's files behind a compiled one, which may be a unity file."""
    paths = re.findall(r'^#include "(.*)"', path.read_text(), re.M) if path.parent.name == "Unity" else [path]
    return [resolved for resolved in (Path(each).resolve() for each in paths) if resolved in SOURCES]


def read_targets(build: Path) -> list[Target]:
    targets: dict[str, Target] = {}
    seen: set[Path] = set()
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        output = words.index("-o")
        name = re.findall(r"CMakeFiles/([^/]+)\.dir/", words[output + 1])[0]
        for source in sources_of(Path(entry["file"])):
            if source not in seen:
                seen.add(source)
                target = targets.setdefault(name, Target(name, []))
                target.sources.append(source)
                # Definitions may differ from file to file.
                target.flags += [word for word in words[1:output] if word != "-Werror"]
    return list(targets.values())


def check(target: Target, build: Path) -> bool:
    unit = build / "tidy" / f"{target.name}.cpp"
    unit.parent.mkdir(exist_ok=True)
    unit.write_text("".join(f'#include "{path}"  // NOLINT(bugprone-suspicious-include)\n' for path in target.sources))
    command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(unit), "--", *target.flags]
    result = subprocess.run(command, capture_output=True, text=True)
    passed = result.returncode == 0
    print(f"clang-tidy {target.name}: {'ok' if passed else 'FAILED'}", flush=True)
    if not passed:
        print(result.stdout + result.stderr, flush=True)
    return passed


def main(build: Path, names: list[str]) -> int:
    targets = [target for target in read_targets(build) if not names or target.name in names]
    missed = set(names) - {target.name for target in targets}
    if not names:
        missed = {str(path) for path in SOURCES.difference(*(target.sources for target in targets))}
    for name in sorted(missed):
        print(f"{name}: error: not in {build}/compile_commands.json, so it cannot be checked")
    targets.sort(key=lambda target: -sum(path.stat().st_size for path in target.sources))
    with ThreadPoolExecutor(int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or os.cpu_count() or 1)) as pool:
        results = list(pool.map(lambda target: check(target, build), targets))
    return 0 if all(results) and not missed else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]) if len(sys.argv) > 1 else __doc__)
