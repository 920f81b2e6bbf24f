"""run_examples.py SOURCE BUILD runs the commands in the README and the docs.

The ```sh blocks run in order in one scratch folder, but for those under <!-- not run: REASON -->. The back end's page
comes first, since others use the files that it leaves.
"""
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

BLOCK = re.compile(r"(?:<!-- not run: (?P<reason>[^>]*) -->\s*)?^```(?:sh|bash|shell)\n(?P<commands>.*?)^```",
                   re.M | re.S)

# What the examples take for granted.
SAMPLES = """
cp test/lit/Inputs/guest-division.comp shader.comp
glslangValidator --quiet -V shader.comp -o shader.spv
mkdir shader-cache && cp shader.spv shader-cache/
cp test/lit/Inputs/report-v1.json report.json
"""


def run(commands, folder, environment):
    return subprocess.run(["bash", "-euxo", "pipefail", "-c", commands], cwd=folder, env=environment, text=True,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace")


def check_page(page, source, folder, environment):
    """Yields whether each block that runs succeeds."""
    text = page.read_text()
    for block in BLOCK.finditer(text):
        place = f"{page.relative_to(source)}:{text.count(chr(10), 0, block.start('commands'))}"
        if block["reason"]:
            print(f"{place}: not run: {block['reason']}")
            continue
        result = run(block["commands"], folder, environment)
        print(f"{place}: ok" if result.returncode == 0 else f"{place}: FAILED\n{result.stdout}", flush=True)
        yield result.returncode == 0


def main(source, build):
    environment = dict(os.environ, PATH=f"{build / 'bin'}{os.pathsep}{os.environ['PATH']}")
    pages = [*source.glob("*.md"), *source.glob("docs/**/*.md"), *source.glob("test/*.md")]
    pages.sort(key=lambda page: (page.name != "back-end.md", page))
    with tempfile.TemporaryDirectory() as folder:
        for name in ("cmake", "docs", "lib", "test", "tools"):
            Path(folder, name).symlink_to(source / name)
        Path(folder, "build").symlink_to(build)
        run(SAMPLES, folder, environment).check_returncode()
        results = [passed for page in pages for passed in check_page(page, source, folder, environment)]
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()))
