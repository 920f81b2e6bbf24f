"""make_corpus.py FOLDER compiles the project's own shaders into FOLDER, as seeds for fuzzing."""
import re
import subprocess
import sys
from itertools import chain, product
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "test/lit/markers/Inputs"))
from calling_all import MARKERS, shader_calling  # noqa: E402

GUEST = ROOT / "tools/guest"
OPERATIONS = ROOT / "lib/judge/shaders"
STAGES = (".comp", ".vert", ".frag")
EVERY_STEP = 0b111110  # the lowest bit adds a profile; see choose_options in fuzzer.cpp


def texts():
    """Each shader of the lit tests by name, with those that split-file would cut out of one."""
    for path in sorted((ROOT / "test/lit").rglob("*.*")):
        if path.suffix in (".spvasm", ".test", *STAGES):
            name = "-".join(path.relative_to(ROOT / "test/lit").parts)
            first, *parts = re.split(r"^\S{1,2}--- (\S+)\n", path.read_text(errors="replace"), flags=re.M)
            yield name, first, path.parent
            for part, text in zip(parts[::2], parts[1::2]):
                yield f"{name}-{Path(part).name}", text, path.parent


def glslang(text, stage, *flags):
    return ["glslangValidator", "--stdin", "-S", stage, "-V", "--target-env", "vulkan1.1", *flags], text


def lit_seeds():
    for name, text, folder in texts():
        if name.endswith(STAGES):
            yield name, glslang(text, name[-4:], f"-I{folder}", f"-I{folder / 'Inputs'}")
        elif "OpMemoryModel" in text:
            yield name, (["spirv-as", "--target-env", "spv1.3", "-"], text)


def guest_seeds():
    variants = [("gfx1030", "div", "--bits", []), ("gfx700", "div", "--native-steps", ["-g"]),
                ("gfx600", "div_f64", "--bits", [])]
    for shape, (gpu, function, option, flags) in product(("branch", "select", "guard", "file", "call"), variants):
        text = subprocess.check_output([sys.executable, GUEST / "translate.py", GUEST / f"listings/{gpu}.s", function,
                                        "--shape", shape, option], text=True)
        yield f"{gpu}-{shape}", glslang(text, "comp", *flags)


def operation_seeds():
    """Every marker and every native operation, at each width."""
    for first in range(0, len(MARKERS), 6):
        yield f"markers-from-{first}", glslang(shader_calling(MARKERS[first:first + 6], "_mode1c0"), "comp")
    for shader, width in product(("markers", "native"), (16, 32, 64)):
        text = (OPERATIONS / f"{shader}.comp").read_text()
        yield f"{shader}-f{width}", glslang(text, "comp", f"-I{OPERATIONS}", f"-DWIDTH={width}", "--keep-uncalled")


def make_seed(output, command, text):
    if subprocess.run([*command, "-o", output], input=text, text=True, capture_output=True).returncode != 0:
        return False
    module = output.read_bytes()
    output.write_bytes(module[:8] + (EVERY_STEP | len(module) // 4 % 2).to_bytes(4, "little") + module[12:])
    return True


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for name, recipe in lit_seeds():
        make_seed(folder / f"{name}.spv", *recipe)  # some are broken on purpose, or need their test's definitions
    for name, recipe in chain(guest_seeds(), operation_seeds()):
        if not make_seed(folder / f"{name}.spv", *recipe):
            sys.exit(f"cannot compile the seed {name}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
