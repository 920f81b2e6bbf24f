"""The programs that take a guest's shader from GLSL to its results on a device."""
import struct
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

LISTINGS = Path(__file__).resolve().parent / "listings"

Lane = tuple[int, int, int, int]  # its four operands


class ToolError(Exception):
    pass


def run(*command: str | Path, data: bytes = b"") -> bytes:
    try:
        done = subprocess.run(command, input=data, capture_output=True, check=False)
    except OSError as error:
        raise ToolError(f"cannot run {command[0]}: {error.strerror}") from error
    if done.returncode != 0:
        message = (done.stderr or done.stdout).decode(errors="replace").strip()
        raise ToolError(f"{Path(command[0]).name} failed with status {done.returncode}: {message}")
    return done.stdout


def compile_glsl(source: str, *flags: str, glslang: str | Path = "glslangValidator") -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        shader, module = Path(folder, "guest.comp"), Path(folder, "guest.spv")
        shader.write_text(source)
        run(glslang, "-V", "--target-env", "vulkan1.1", *flags, shader, "-o", module)
        return module.read_bytes()


def lower(build: Path, module: bytes, *flags: str) -> bytes:
    """The tool validates what it writes."""
    return run(build / "bin/spirv-divscale", "--target-env=vulkan1.1", *flags, "-", "-o", "-", data=module)


def execute(build: Path, modules: Sequence[bytes], lanes: Sequence[Lane],
            device: str = "") -> tuple[str, list[list[int]]]:
    """Returns the device's name, and for each module the first result of each lane."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{index}.spv") for index in range(len(modules))]
        for path, module in zip(paths, modules):
            path.write_bytes(module)
        Path(folder, "operands").write_bytes(b"".join(struct.pack("<4Q", *lane) for lane in lanes))
        output = run(build / "bin/spirv-divscale-device", *[f"--device={device}"] * bool(device), "run",
                     Path(folder, "operands"), *paths)
    name, *rows = output.decode().splitlines()
    results = [[int(number, 16) for number in row.split()] for row in rows]
    if [len(row) for row in results] != [len(lanes)] * len(modules):
        raise ToolError("the device's results are incomplete")
    return name, results
