#!/usr/bin/env python3
"""Checks that every listing and function, in every style of translation, fuses and gives the IEEE quotient."""
import argparse
import itertools
import json
import lzma
import os
import random
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from guest_programs import F32, F64, FORMS, MODELS, all_styles, format_of, make_lanes, read_listings, toolchain

NAME, FUNCTION = 5, 54
REQUIREMENTS = (10, 16, 17)  # OpExtension, OpExecutionMode and OpCapability
STEP_NAME = re.compile(rb"(amd_|guest_|divscale\.)(div_scale|div_fmas|div_fixup|rcp|mul|fma)")
OVERWRITE_AN_OPERAND = ("chain", "chain_f64")
DEBUG = {"none": "", "g": "-g", "gVS": "-gVS"}


def declarations(module, *opcodes):
    """The instructions with these opcodes, ahead of the first function."""
    found, at = set(), 20
    while (opcode := int.from_bytes(module[at:at + 2], "little")) != FUNCTION:
        size = 4 * int.from_bytes(module[at + 2:at + 4], "little")
        if opcode in opcodes:
            found.add(module[at:at + size])
        at += size
    return found


def fault_in(module, lowered, steps_must_go):
    if not declarations(lowered, *REQUIREMENTS) <= declarations(module, *REQUIREMENTS):
        return "the output asks more of the device"
    if steps_must_go and any(STEP_NAME.search(name) for name in declarations(lowered, NAME)):
        return "a step is left"
    return None


def sampled(args, cases):
    return random.Random(args.seed).sample(cases, args.sample) if args.sample else cases


def compile_cases(args):
    """Returns (title, function, module) for each case."""
    listings = read_listings(args.listings)
    styles = all_styles(args.forms, [DEBUG[flag] for flag in args.debug], args.tools)

    def compile_case(case):
        gpu, function, style = case
        return f"{gpu} {function} {style}", function, style.compile(listings[gpu][function])

    cases = list(itertools.product(args.gpus or listings, args.functions, styles))
    with ThreadPoolExecutor(args.jobs) as pool:
        return list(pool.map(compile_case, sampled(args, cases)))


def lower_cases(args, cases):
    def lower(case):
        title, function, module = case
        flags = ["--no-fuse" if args.no_fuse else "--require-fused", *args.flags]
        try:
            lowered = toolchain.lower(args.build, module, *flags, *["--denorm32=flush"] * (function == "div_flush"))
        except toolchain.ToolError as error:
            print(f"{title}: {error}")
            return None
        # These leave a step in a register that is also an operand, for all that is known of the loop's next round.
        step_is_read = " file " in title and function in OVERWRITE_AN_OPERAND
        if fault := fault_in(module, lowered, not args.no_fuse and not step_is_read):
            print(f"{title}: {fault}")
            return None
        return title, function, lowered

    with ThreadPoolExecutor(args.jobs) as pool:
        lowered = list(pool.map(lower, cases))
    if None in lowered:
        sys.exit(f"{lowered.count(None)} of {len(lowered)} modules were not lowered as they should be")
    return lowered


def count_wrong(title, f, lanes, expected, results):
    """Only integer carriers and markers are sure to keep the bits of a NaN."""
    if results == expected:
        return 0
    exact = " bits markers" in title
    wrong = [(lane, want, got) for lane, want, got in zip(lanes, expected, results)
             if got != want and (exact or not (lane[3] & 1 and f.is_nan(want) and f.is_nan(got)))]
    if wrong:
        lane, want, got = wrong[0]
        print(f"{title}: {len(wrong)} wrong; {' '.join(f'{x:x}' for x in lane)} gives {got:x}, not {want:x}")
    return len(wrong)


def check(args, cases):
    lanes = {f: make_lanes(f, args.lanes, args.seed) for f in (F32, F64)}
    expected = {}
    for function in {function for _, function, _ in cases}:
        f = format_of(function)
        expected[function] = [MODELS[function](f, a, b, c) if active & 1 else a for a, b, c, active in lanes[f]]

    def run(batch):
        f, part = batch
        name, results = toolchain.execute(args.build, [module for _, _, module in part], lanes[f], args.device)
        return name, sum(count_wrong(title, f, lanes[f], expected[function], got)
                         for (title, function, _), got in zip(part, results))

    batches = []
    for f in lanes:
        alike = [case for case in cases if format_of(case[1]) is f]
        batches += [(f, alike[at:at + 50]) for at in range(0, len(alike), 50)]
    with ThreadPoolExecutor(args.jobs) as pool:
        names, wrong = zip(*pool.map(run, batches))
    print(f"{names[0]}: {len(cases)} modules, {args.lanes} lanes each, {sum(wrong)} wrong")
    return sum(wrong) == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--listings", type=Path, default=toolchain.LISTINGS)
    parser.add_argument("--gpus", nargs="+")
    parser.add_argument("--functions", nargs="+", choices=MODELS, default=MODELS)
    parser.add_argument("--forms", nargs="+", choices=FORMS, default=FORMS)
    parser.add_argument("--debug", nargs="+", choices=DEBUG, default=["none"], help="glslang's flags")
    parser.add_argument("--tools", nargs="+", default=[""], help="folders with glslang and spirv-opt; '' is the PATH")
    parser.add_argument("--no-fuse", action="store_true")
    parser.add_argument("--flag", dest="flags", action="append", default=[], help="as --flag=--trust-fma")
    parser.add_argument("--sample", type=int, help="check only so many modules")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--lanes", type=int, default=4096)
    parser.add_argument("--device", default="")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--save", type=Path, help="write the compiled modules to this file, and run nothing")
    parser.add_argument("--load", type=Path, help="take the modules from such a file, with no need for glslang")
    args = parser.parse_args()

    if args.load:
        saved = json.loads(lzma.decompress(args.load.read_bytes()))
        cases = [(title, function, bytes.fromhex(module)) for title, function, module in sampled(args, saved)]
    else:
        cases = compile_cases(args)
    if args.save:
        saved = [(title, function, module.hex()) for title, function, module in cases]
        args.save.write_bytes(lzma.compress(json.dumps(saved).encode(), preset=1))
    elif not check(args, lower_cases(args, cases)):
        sys.exit(1)


if __name__ == "__main__":
    main()
