"""make_corpus.py FOLDER compiles the project's own shaders into FOLDER, as seeds for fuzzing."""
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
STAGES = (".comp", ".vert", ".frag")
EVERY_STEP = 0b11111  # see choose_options in fuzzer.cpp


def texts():
    """Each shader of the lit tests by name, with those that split-file would cut out of one."""
    for path in sorted((ROOT / "test/lit").rglob("*.*")):
        if path.suffix in (".spvasm", ".test", *STAGES):
            name = "-".join(path.relative_to(ROOT / "test/lit").parts)
            first, *parts = re.split(r"^\S{1,2}--- (\S+)\n", path.read_text(errors="replace"), flags=re.M)
            yield name, first, path.parent
            for part, text in zip(parts[::2], parts[1::2]):
                yield f"{name}-{Path(part).name}", text, path.parent


def compile_shader(name, text, folder, output):
    """False for a text that is broken on purpose, or needs its test's definitions."""
    if name.endswith(STAGES):
        command = ["glslangValidator", "--stdin", "-S", name[-4:], "-V", f"-I{folder}", "-o", output]
    elif "OpMemoryModel" in text:
        command = ["spirv-as", "--target-env", "spv1.3", "-", "-o", output]
    else:
        return False
    return subprocess.run(command, input=text, text=True, capture_output=True).returncode == 0


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    made = 0
    for name, text, includes in texts():
        output = folder / f"{name}.spv"
        if compile_shader(name, text, includes, output):
            module = output.read_bytes()
            output.write_bytes(module[:8] + EVERY_STEP.to_bytes(4, "little") + module[12:])
            made += 1
    print(f"{made} seeds")
    return 0 if made else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
