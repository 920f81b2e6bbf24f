#!/usr/bin/env python3
"""spirv-divscale-device as a user meets it, on whichever lavapipe the environment selects.

Usage: test_program.py BIN_FOLDER GLSLANG FAULTY_LOADER_FOLDER [unittest options]
"""
import functools
import json
import os
import pty
import re
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BIN = Path(sys.argv.pop(1)).resolve()
GLSLANG = sys.argv.pop(1)
FAULTY_LOADER = str(Path(sys.argv.pop(1)).resolve())
SHADERS = Path(__file__).resolve().parents[2] / "lib/judge/shaders"
PROGRAM = BIN / "spirv-divscale-device"
SCOPE = ["--stages=vertex,fragment"]
PICKED_ROWS = ["/f32/(flush|preserve|mode1c0)/device$", "^marker/(add|div|floor|trunc|max)/.*/flush/", "^program/"]


def run(*arguments, **environment):
    with tempfile.TemporaryDirectory() as elsewhere:
        return subprocess.run([PROGRAM, "--validate", *arguments], cwd=elsewhere, env=os.environ | environment,
                              capture_output=True, text=True)


@functools.cache
def report():
    result = run("report", "--json", *SCOPE)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def is_unfused(width="f32"):
    """What lavapipe does follows its version and the host's CPU, so the tests go by what it is measured to do."""
    return report()[width]["fma"] == "unfused"


def rows(output):
    """A table's cells, by the name that starts the row."""
    lines = (line.split() for line in output.splitlines() if re.match(r"\S+/f\d\d/|scene/\w+/", line))
    return {name: cells for name, *cells in lines}


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def expect(self, status, pattern, *arguments, **environment):
        result = run(*arguments, **environment)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        self.assertRegex(result.stdout + result.stderr, pattern)
        return result.stdout

    def lowered(self, source, name, *flags, environment="vulkan1.1"):
        shader, output = self.folder / "in.spv", self.folder / name
        subprocess.run([GLSLANG, "--quiet", "--target-env", environment, "-DWIDTH=32", "-DDIVIDE=divide_guest",
                        SHADERS / source, "-o", shader], check=True)
        subprocess.run([BIN / "spirv-divscale", *flags, shader, "-o", output], check=True)
        return output


class Report(ProgramTest):
    def stored_report(self):
        (self.folder / "report.json").write_text(json.dumps(report()))
        return self.folder / "report.json"

    def test_is_complete_and_consistent(self):
        self.assertEqual(report()["version"], 1)
        self.assertIn("llvmpipe", report()["device"])
        self.assertEqual(report()["subgroup_lanes"], report()["declares_subgroup_size"])
        for width in (report()["f32"], report()["f64"]):
            for key in ("subnormals", "subnormal_inputs", "subnormal_outputs", "floor_subnormals", "ceil_subnormals"):
                self.assertIn(width[key], ("preserved", "flushed"))
            self.assertIn(width["flushes"], ("never", "before rounding", "after rounding"))
            self.assertEqual(width["flushes"] == "never", width["subnormal_outputs"] == "preserved")
            self.assertIn(width["flush_boundary"], {"never": ["none"], "after rounding": ["after rounding"],
                                                    "before rounding": ["as AMD", "before rounding"]}[width["flushes"]])
            self.assertEqual("mul_flush" in width["right_natively"], width["flush_boundary"] == "as AMD")
            self.assertEqual(width["signed_zero"] == "lost", bool(width["signed_zero_lost_by"]))
            self.assertTrue(0.5 <= width["div_worst_ulps"] <= 2.5)
            self.assertNotIn("trust_fma", width)
        self.assertEqual([flag for flag in report()["flags"] if "trust" in flag], [])

    def test_picks_the_code_that_is_exact_here(self):
        picked = self.lowered("sequence.comp", "picked.spv", f"--device={self.stored_report()}")
        self.assertEqual(b"div_f32_preserve_fma" in picked.read_bytes(), not is_unfused())
        subprocess.run([BIN / "divscale-check-division", picked], check=True, stdout=subprocess.DEVNULL)

    def test_what_it_picks_is_verified(self):
        picked = f"--device={self.stored_report()}"
        table = rows(self.expect(0, "PASSED: 0 mismatches", "verify", picked, "--cases=2000", *PICKED_ROWS))
        for row in ("add/f32/flush/device", "floor/f32/flush/device-fragment", "trunc/f32/flush/device-vertex"):
            self.assertEqual(table[f"marker/{row}"], ["2000", "0"])
        self.assertEqual("marker/div/f64/flush/device-features" in table, not is_unfused("f64"))
        self.expect(0, "PASSED", "verify", picked, "--exhaustive", "--stride=4000037", "floor-marker/f32")

    def test_covers_the_later_stages(self):
        has_mesh = "Mesa 22" not in report()["driver"]
        stages = ["tess-control", "tess-evaluation", "geometry", *["task", "mesh"] * has_mesh]
        lines = json.loads(self.expect(0, "profile", "report", "--json", "--widths=32", f"--stages={','.join(stages)}"))
        profile = self.folder / "profile"
        profile.write_text("\n".join(lines["profile"]))
        self.expect(0, "The profile is complete", "show", profile)
        chosen = f"^marker/(add|max|rcp|sin|div)/f32/(flush|mode1c0)/.*-({'|'.join(stages)})$"
        for code, flag in (("flush/device", f"--device={profile}"), ("mode1c0/fast", "--fast")):
            table = rows(self.expect(0, "PASSED: 0 mismatches", "verify", flag, "--cases=2000", chosen))
            for stage in stages:
                self.assertEqual(table[f"marker/add/f32/{code}-{stage}"], ["2000", "0"])


class Verify(ProgramTest):
    def test_every_row_passes(self):
        sampled = "marker/(?!(scale|fmas|fixup|rcp|mul|fma|div|floor)(-[a-z-]+)?/f../(preserve|flush)/)"
        table = rows(self.expect(0, "PASSED: 0 mismatches", "verify", f"^(?!{sampled})"))
        table |= rows(self.expect(0, "PASSED: 0 mismatches", "verify", "--cases=2000", f"^{sampled}"))
        self.assertEqual(sorted(table), sorted(run("verify", "--list").stdout.split()))
        for name, cells in table.items():
            if name.endswith(("trust-fma", "trust-ieee")) and is_unfused(name.split("/")[2]):
                self.assertEqual(" ".join(cells), "skipped: Fma is not fused")
            elif re.match("(exact|float|program).*f16", name) and not report()["float16"] and cells[0] == "skipped:":
                self.assertEqual(cells[-1], "shaderFloat16")
            else:
                self.assertTrue(int(cells[0]) > 0 and cells[1] == "0", name)
        self.assertEqual(table["exact/floor/f16/flush/portable"][0], "65536" if report()["float16"] else "skipped:")

    def test_trusting_an_unfused_fma_is_caught(self):
        failure = (1, r"(?s)\n    \w+ \w+ gives \w+, not \w+\n.*FAILED")
        status, pattern = failure if is_unfused() else (0, "PASSED")
        self.expect(status, pattern, "verify", "--trust-fma", "marker/div/f32/preserve/trust")
        self.expect(status, pattern, "verify", "--trust-fma", "marker/div/f64/preserve/trust")
        self.expect(status, pattern, "verify", "--trust-fma", "--exhaustive", "--stride=4000037", "significands.*trust")

    def test_takes_a_count_and_several_filters(self):
        table = rows(self.expect(0, "2 rows run", "verify", "--cases=77", "--seed=5", "marker/mul/f16/flush",
                                 "--filter", "marker/div/f16/pres"))
        self.assertEqual(list(table.values()), [["77", "0"]] * 2)

    def test_takes_a_count_of_programs(self):
        few, usual, all_listed = (set(run("verify", "--list", "^program/", f"--programs={count}").stdout.split())
                                  for count in (12, 100, 2000))
        self.assertTrue(0 < len(few) < len(usual) < len(all_listed))
        self.assertEqual(len([name for name in all_listed if re.match("program/pairs-3/f32/.*/portable", name)]), 6)
        self.expect(2, "matches no row", "verify", "--programs=0", "^program/")

    def test_shows_progress_on_a_terminal_only(self):
        arguments = ("verify", "--cases=1", "marker/mul/f16")
        self.assertEqual(run(*arguments).stderr, "")
        ours, theirs = pty.openpty()
        subprocess.run([PROGRAM, *arguments], stdout=subprocess.DEVNULL, stderr=theirs, check=True)
        self.assertIn(b"[##########          ]  50% marker/mul/f16", os.read(ours, 4096))

    def test_an_exhaustive_run_resumes(self):
        state = self.folder / "state.json"
        arguments = ("verify", "--exhaustive", "--stride=4099", f"--state={state}", "quotients/f16/flush")
        self.expect(3, "UNFINISHED", *arguments, "--time-limit=0")
        self.expect(0, "PASSED: 0 mismatches in 1048576 cases", *arguments)
        self.expect(0, "PASSED: 0 mismatches in 1048576 cases", *arguments, "--time-limit=0")
        self.expect(3, "UNFINISHED", *arguments, "--time-limit=0", "--filter=quotients/f16/preserve")

        saved = json.loads(state.read_text())
        for name, sweep in saved["sweeps"].items():
            if "flush" in name:
                sweep.update(cases=1024 * 1000, wrong=7)
        state.write_text(json.dumps(saved))
        self.expect(1, "FAILED: 7 mismatches in 1048576 cases", *arguments)

    def test_a_foreign_state_file_is_left_alone(self):
        state = self.folder / "notes.txt"
        state.write_text("mine")
        self.expect(1, "notes.txt: not the state of an exhaustive run", "verify", "--exhaustive", f"--state={state}")
        self.assertEqual(state.read_text(), "mine")


class Bench(ProgramTest):
    QUICK = ("bench", "--samples=1", "--milliseconds=0.01")

    def test_only_the_lowered_code_is_always_right(self):
        # The other long shaders have no result to check, and take lavapipe minutes to compile. The radv test has them.
        chosen = "^(?!game|scene)|^game/f32/(native|flush)$|^scene/tone/(native|fast|device/any-nan)$"
        table = rows(self.expect(0, "ratio +ms +wrong +bytes", *self.QUICK, chosen))
        self.assertEqual(list(table), run("bench", "--list", chosen).stdout.split())
        for name, (ratio, _, wrong, *_) in table.items():
            if name.endswith("native"):
                self.assertEqual(ratio, "1.00")
            elif "peer" in name:
                self.assertTrue(15 < float(wrong.rstrip("%")) < 30, name)
            elif not (wrong == "-" and name.startswith(("shading", "game", "scene", "ten-divisions"))
                      or "trust-fma" in name and is_unfused(name.split("/")[1])):
                self.assertEqual(wrong, "0", name)

    def test_compiles_on_radv_without_a_gpu(self):
        drivers = [str(path) for path in Path("/usr/share/vulkan/icd.d").glob("radeon_icd*.json")]
        self.assertTrue(drivers, "mesa-vulkan-drivers has RADV")
        radv = {"VK_DRIVER_FILES": drivers[0], "VK_ICD_FILENAMES": drivers[0], "RADV_FORCE_FAMILY": "navi21"}
        table = rows(self.expect(0, "RADV", "bench", "floor", **radv))
        self.assertEqual(table["floor/f32/exact"][:3], ["-", "-", "-"])
        self.assertGreater(int(table["floor/f32/exact"][7]), int(table["floor/f32/native"][7]))

    def test_times_a_given_module(self):
        module = self.lowered("race.comp", "mine.spv")
        table = rows(self.expect(0, "ratio", *self.QUICK, f"--shader={module}"))
        self.assertEqual(list(table), ["div/f32/native", "div/f32/mine.spv"])
        self.assertEqual(table["div/f32/mine.spv"][2:4], ["0", str(module.stat().st_size)])


class NewerSpirv(ProgramTest):
    def test_runs_and_is_timed(self):
        (self.folder / "operands").write_bytes(struct.pack("=4Q", 0x40c00000, 0x40000000, 0, 0))
        for environment in ("vulkan1.2", "vulkan1.3"):
            module = self.lowered("sequence.comp", "run.spv", environment=environment)
            self.expect(0, "\n40400000\n$", "run", self.folder / "operands", module)
            module = self.lowered("race.comp", "timed.spv", environment=environment)
            self.expect(0, "timed.spv", *Bench.QUICK, f"--shader={module}")


class Trouble(ProgramTest):
    def test_no_driver(self):
        nothing = str(self.folder / "none.json")
        self.expect(1, "no Vulkan device found", "report", VK_DRIVER_FILES=nothing, VK_ICD_FILENAMES=nothing)

    def test_no_loader(self):
        for name in ("libvulkan.so", "libvulkan.so.1"):
            (self.folder / name).touch()
        self.expect(1, "no Vulkan loader found", "verify", LD_LIBRARY_PATH=str(self.folder))

    def test_no_validation_layer(self):
        self.expect(1, "validation layer is not installed", "report", VK_LAYER_PATH=str(self.folder))

    def test_a_lost_device(self):
        for command in ("report", "verify", "bench"):
            self.expect(1, "error: the device was lost", command, LD_LIBRARY_PATH=FAULTY_LOADER, DIVSCALE_FAULT="lost")

    def test_a_device_with_no_optional_feature(self):
        plain = {"LD_LIBRARY_PATH": FAULTY_LOADER, "DIVSCALE_FAULT": "plain"}
        table = rows(self.expect(0, "PASSED", "verify", "(marker|exact)/div/.*/flush", **plain))
        self.assertEqual(table["marker/div/f64/flush/portable"], ["20000", "0"])
        self.assertEqual(table["marker/div/f16/flush/portable"], ["20000", "0"])
        self.assertEqual(table["marker/div/f64/flush/trust-fma"][-1], "shaderFloat64")
        self.assertEqual(table["exact/div/f16/flush/portable"][-1], "shaderFloat16")
        self.expect(1, "FAILED: 0 mismatches in 0 cases", "verify", "exact/div/f64", **plain)
        self.expect(0, "skipped: the device lacks shaderFloat64", "bench", "div/f64", **plain)
        table = r"(?s)  Fma +- +(un)?fused +-\n.*f64 skipped.*this device: .*--device=REPORT.json"
        self.expect(0, table, "report", **plain)

    def test_several_devices_are_listed(self):
        both = {"LD_LIBRARY_PATH": FAULTY_LOADER, "DIVSCALE_FAULT": "twins"}
        row = ("verify", "--cases=1", "marker/mul/f16/flush")
        self.expect(0, "(?s)0: llvmpipe.*1: llvmpipe.*--device picks another", *row, **both)
        self.expect(0, "PASSED", *row, "--device=1", **both)
        self.expect(1, "several devices match 'llvm'", *row, "--device=llvm", **both)

    def test_picking_a_device(self):
        row = ("verify", "--cases=1", "marker/mul/f16/flush")
        self.expect(0, "PASSED", *row, "--device=0")
        self.expect(0, "PASSED", *row, "--device=LLVMpipe")
        self.expect(1, "no device matches '1'.*\n  0: llvmpipe", *row, "--device=1")

    def test_wrong_command_lines(self):
        self.expect(2, "subcommand is required")
        self.expect(2, "matches no row", "verify", "nothing")
        self.expect(2, "not a regular expression", "bench", "(")
        self.expect(2, "--cases", "verify", "--cases=0")
        self.expect(2, "whole number", "verify", "--cases=-1")
        self.expect(2, "requires --exhaustive", "verify", "--stride=3")

    def test_bad_shader_files(self):
        (self.folder / "text.spv").write_text("#version 450\nvoid main(){} \n")
        self.expect(1, "missing.spv: No such file", "bench", f"--shader={self.folder / 'missing.spv'}")
        self.expect(1, "text.spv: not a SPIR-V binary", "bench", f"--shader={self.folder / 'text.spv'}")


if __name__ == "__main__":
    unittest.main()
