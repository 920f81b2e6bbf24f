#!/usr/bin/env python3
"""Mutates real listings, and checks that fused and unfused output give the same bits on a device."""
import argparse
import os
import random
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from guest_programs import F32, F64, all_styles, format_of, make_lanes, read_listings, toolchain, translate


class Mutator:
    """Each method changes the program at or near one instruction, as a compiler or a game might."""

    def __init__(self, rng, program, shape):
        self.rng, self.shape = rng, shape
        self.program = [translate.parse(text) for text in program if not text.startswith(translate.WAITS)]
        self.wide = translate.is_wide(program)
        self.registers = sorted({int(number) for text in program for number in re.findall(r"\bv\[?(\d+)", text)})

    def mutated(self):
        changes = [self.other_source, self.other_target, self.swap_sources, self.negate, self.take_magnitude,
                   self.other_constant, self.drop, self.move, self.repeat, self.split_fma, self.other_flag,
                   self.change_mask, self.overwrite, self.read_intermediate, self.read_intermediate,
                   self.widen_mask_after]
        for _ in range(self.rng.choice([1, 1, 2])):
            self.rng.choice(changes)(self.rng.choice([at for at, (op, _) in enumerate(self.program) if op[0] == "v"]))
        return [f"{op} {', '.join(args)}" for op, args in self.program]

    def register(self, wide=False):
        number = self.rng.choice(self.registers)
        return f"v[{number}:{number + 1}]" if wide else f"v{number}"

    def sources(self, at):
        op, args = self.program[at]
        return op, args, list(range(2 if "div_scale" in op else 1, len(args)))

    def change_source(self, at, change):
        op, args, sources = self.sources(at)
        if op.endswith(("f32", "f64")):
            position = self.rng.choice(sources)
            args[position] = change(args[position])

    def other_source(self, at):
        self.change_source(at, lambda _: self.register(self.wide))

    def other_constant(self, at):
        self.change_source(at, lambda _: self.rng.choice(["1.0", "-1.0", "2.0", "0.5"]))

    def negate(self, at):
        self.change_source(at, lambda source: source[1:] if source[0] == "-" else f"-{source}")

    def take_magnitude(self, at):
        self.change_source(at, lambda source: source if "|" in source or "-" in source else f"|{source}|")

    def other_target(self, at):
        op, args = self.program[at]
        if "cmp" not in op and "movrel" not in op:
            args[0] = self.register(op.endswith("f64"))

    def swap_sources(self, at):
        op, args, sources = self.sources(at)
        if len(sources) > 1:
            first, second = self.rng.sample(sources, 2)
            args[first], args[second] = args[second], args[first]

    def drop(self, at):
        del self.program[at]

    def move(self, at):
        self.program.insert(max(at + self.rng.choice([-3, -2, -1, 1, 2, 3]), 0), self.program.pop(at))

    def repeat(self, at):
        op, args = self.program[at]
        self.program.insert(at + self.rng.randint(1, 4), (op, list(args)))

    def split_fma(self, at):
        op, args = self.program[at]
        if op.startswith(("v_fma_", "v_fmac_")):
            self.program[at] = (f"v_mad{op[-4:]}", (args + args[:1])[:4])

    def other_flag(self, at):
        """The flag is then another pre-scale's, a stale one, or a comparison."""
        scales = [args for op, args in self.program if "div_scale" in op]
        if scales and self.rng.random() < 0.5:
            args = self.rng.choice(scales)
            args[1] = "s[0:1]" if args[1].startswith("vcc") else "vcc"
        else:
            self.program.insert(at, ("v_cmp_eq_u32", ["vcc", self.register(), self.register()]))

    def change_mask(self, at):
        narrow, flip = ("v_cmpx_lt_u32", ["v0", "v1"]), ("s_not_b64", ["exec", "exec"])
        change = self.rng.choice([narrow, flip])
        self.program.insert(at, (change[0], list(change[1])))
        if change is flip and self.rng.random() < 0.7:
            self.program.insert(at + self.rng.randint(1, 3), flip)

    def overwrite(self, at):
        op = "v_movreld_b32" if self.shape == "file" else "v_mov_b32"
        self.program.insert(at, (op, [f"v{min(self.rng.choice(self.registers), 20)}", self.register()]))

    def read_intermediate(self, at):
        target = re.match(r"v\[?(\d+)", self.program[at][1][0])
        self.program.insert(at + 1, ("v_mov_b32", ["v23", f"v{target[1]}" if target else self.register()]))
        self.program.append(("v_xor_b32", ["v0", "v0", "v23"]))

    def widen_mask_after(self, _):
        """The lanes that sat the division out then read a register that it wrote."""
        self.program += [("s_not_b64", ["exec", "exec"]), ("v_xor_b32", ["v0", "v0", self.register()])]


def make_mutant(args, listings, index):
    rng = random.Random(f"{args.seed} {index}")
    gpu = rng.choice(sorted(listings))
    # The quotients of chain_f64 may be ties between subnormals, which its steps are allowed to miss.
    function = rng.choice([name for name in listings[gpu] if name != "chain_f64"])
    style = rng.choice(all_styles())
    program = Mutator(rng, listings[gpu][function], style.shape).mutated()
    # Under flushing, markers between the pre-scale and div_fmas may miss by an ulp; native steps are made to preserve.
    flags = ["--denorm32=flush"] * (function == "div_flush" and style.native_steps)
    module = style.compile(program)
    pair = [toolchain.lower(args.build, module, *flags, *more) for more in ([], ["--no-fuse"])]
    title = f"mutant {index} of {gpu} {function} {style} {' '.join(flags)}"
    return title, program, format_of(function), pair


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--mutants", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--lanes", type=int, default=2048)
    parser.add_argument("--device", default="")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()

    listings = read_listings()
    lanes = {f: make_lanes(f, args.lanes, args.seed) for f in (F32, F64)}

    def check(index):
        """Returns None where nothing was fused, and else whether the results agree."""
        title, program, f, (fused, unfused) = make_mutant(args, listings, index)
        if fused == unfused:
            return None
        _, results = toolchain.execute(args.build, [fused, unfused], lanes[f], args.device)
        differences = [case for case in zip(lanes[f], *results) if case[1] != case[2]]
        if differences:
            lane, got, want = differences[0]
            print(f"{title}: {len(differences)} lanes differ; {' '.join(f'{x:x}' for x in lane)} gives {got:x} fused "
                  f"and {want:x} unfused", *program, sep="\n    ")
        return not differences

    with ThreadPoolExecutor(args.jobs) as pool:
        verdicts = list(pool.map(check, range(args.mutants)))
    same, different, refused = (verdicts.count(verdict) for verdict in (True, False, None))
    print(f"{args.mutants} mutants: {refused} not fused, {same} fused and the same, {different} fused and different")
    if different or not same or not refused:
        sys.exit(1)


if __name__ == "__main__":
    main()
