"""test_example.py BIN_FOLDER WORK_FOLDER: the example back end, under the validation layer."""
import json
import os
import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

BIN = Path(sys.argv.pop(1)).resolve()
WORK = Path(sys.argv.pop(1)).resolve()
EXAMPLE = Path(__file__).resolve().parents[2] / "docs/examples/backend"
COVER, NIGHT = EXAMPLE / "scene/cover.s", EXAMPLE / "scene/night.s"
EXACT = "measured: 0 pixels look different from portable, and 0 have other bits"


def run(program, *arguments, status=0):
    result = subprocess.run([BIN / program, *arguments], cwd=WORK, capture_output=True, text=True,
                            env=os.environ | {"VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation"})
    output = result.stdout + result.stderr
    assert result.returncode == status and "Validation" not in output and "warning" not in output, output
    return output


def draw(fragment=NIGHT, *more, guest="gfx7", status=0):
    return run("divscale-example", guest, COVER, fragment, *more, status=status)


def statistics(module, *flags):
    return json.loads(run("spirv-divscale", "--guest=gfx7", "--stats=-", *flags, module, "-o", os.devnull))


def pixel(x, y):
    pixels = (WORK / "portable.ppm").read_bytes().split(b"\n", 1)[1]
    return tuple(pixels[3 * (256 * y + x):][:3])


def listing(text):
    (WORK / "own.s").write_text(text.replace(" / ", "\n"))
    return WORK / "own.s"


def setUpModule():
    shutil.rmtree(WORK, ignore_errors=True)
    WORK.mkdir(parents=True)
    draw()


class Example(unittest.TestCase):
    def test_measured_code_draws_the_portable_picture(self):
        for guest in ("gfx10", "gfx7"):
            self.assertIn(EXACT, draw(guest=guest))
        self.assertEqual(pixel(179, 76), (255, 255, 255))  # the moon
        self.assertEqual(pixel(1, 1), (2, 2, 2))  # 0.005 / 0.569 of its light
        for module in ("vertex.spv", "fragment.spv"):
            self.assertIn(b"SignedZeroInfNanPreserve 32", subprocess.check_output(["spirv-dis", WORK / module]))
            got = statistics(module, "--device=profile.txt", "--nans=any")
            self.assertGreater(got["native"] + got["mended"], got["portable"])
        self.assertEqual(got["fused"], 1)

    def test_one_exact_site_mends_the_stars(self):
        self.assertNotIn("fast: 0 pixels", draw())
        sites = statistics("fragment.spv", "--fast", "--exact-sites=0-99")["exact_sites"]
        [sine] = [number for number, site in enumerate(sites) if "amd_sin" in site["reason"]]
        self.assertIn("v_sin_f32", NIGHT.read_text().splitlines()[sites[sine]["line"] - 1])
        self.assertIn("fast: 0 pixels", draw(NIGHT, f"{sine}-{sine}"))
        self.assertNotIn("fast: 0 pixels", draw(NIGHT, f"0-{sine - 1}"))
        self.assertIn("and 0 have other bits\nmeasured", draw(NIGHT, "0-99"))

    def test_translates_packed_mixed_and_masked_instructions(self):
        self.assertIn(EXACT, draw(listing(
            "v_mov_b32 v1, 0.5 / v_cvt_pkrtz_f16_f32 v0, v1, 1.0 / v_pk_mul_f16 v0, v0, v0 op_sel_hi:[1,0] / "
            "v_fma_mixlo_f16 v1, -v0, v1, 1.0 op_sel_hi:[1,0,0] / v_cmpx_lt_f32 1.0, 0.5 / v_mov_b32 v0, 0 / "
            "exp mrt0 v0, v0, v1, v1 done compr"), guest="gfx10"))
        self.assertEqual(pixel(9, 9), (63, 127, 223))

    def test_says_where_a_listing_is_wrong(self):
        for text, message in (("s_nop 0 / v_fmac_f32 v0, v1", "own.s:2: v_fmac_f32 is no float instruction of gfx7"),
                              ("v_add_f32 v0, v1", "own.s:1: v_add_f32 lacks an operand"),
                              ("v_add_f32 v0, v1, v2 twice", "own.s:1: cannot read twice")):
            self.assertIn(message, draw(listing(text), status=1))

    def test_its_code_for_divscale_is_under_60_lines(self):
        def code(path):
            return [line for line in path.read_text().splitlines() if not re.match(r"\s*(//|$)", line)]
        self.assertLess(len(code(EXAMPLE / "float_unit.cpp")), 60)
        for path in {*EXAMPLE.glob("*.cpp"), *EXAMPLE.glob("*.h")} - {EXAMPLE / "float_unit.cpp"}:
            self.assertNotIn("divscale", "".join(code(path)).lower(), path)


if __name__ == "__main__":
    unittest.main()
