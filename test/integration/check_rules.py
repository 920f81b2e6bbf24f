"""check_rules.py BUILD reads a Ninja build folder with a code model, and names what other generators cannot build."""
import json
import re
import sys
from pathlib import Path
from typing import Iterator

LONGEST_WINDOWS_COMMAND = 8191


def long_commands(build: Path) -> Iterator[str]:
    commands = re.findall(r"^  (?:COMMAND|PRE_LINK|POST_BUILD) = (.*)", (build / "build.ninja").read_text(), re.M)
    assert any("SourceHash.cmake" in command for command in commands), "the custom commands were not found"
    print(f"the longest of {len(commands)} commands has {max(map(len, commands))} characters")
    for command in commands:
        if len(command) > LONGEST_WINDOWS_COMMAND:
            yield f"cmd cannot run these {len(command)} characters: ...{command[-100:]}"


def targets_without_sources(build: Path) -> Iterator[str]:
    targets = [json.loads(path.read_text()) for path in build.glob(".cmake/api/v1/reply/target-*.json")]
    assert any(target["name"] == "divscale" for target in targets), "the targets were not found"
    for target in targets:
        if target["type"] not in ("UTILITY", "INTERFACE_LIBRARY") and "compileGroups" not in target:
            yield f"Xcode does not build {target['name']}, which has no source of its own"


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    sys.exit("\n".join([*long_commands(folder), *targets_without_sources(folder)]) or None)
