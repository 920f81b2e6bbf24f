"""The lit suite: one folder a topic, and files that tests read in `Inputs` folders. See test/README.md."""
import os
import shlex
import sys

import lit.formats

config = globals()["config"]  # lit supplies it

config.name = "divscale"
config.test_format = lit.formats.ShTest(execute_external=True)
config.test_source_root = os.path.dirname(__file__)
config.suffixes = [".spvasm", ".comp", ".vert", ".frag", ".hlsl", ".test"]
config.excludes = ["Inputs"]

# FileCheck's folder also holds `not`, `count` and `split-file`.
folders = [os.path.join(config.build_dir, "bin")]
folders += [os.path.dirname(os.path.realpath(program)) for program in config.found_programs]
config.environment["PATH"] = os.pathsep.join(folders + [config.environment["PATH"]])

config.substitutions += [
    # `%{exits 2} command` passes on that status alone, and hands the command's messages to a pipe.
    (r"%\{exits (\d+)\}", r"""bash -c '"$@" 2>&1; test $? = \1' --"""),
    ("%{scratch}", "rm -rf %t && mkdir -p %t && cd %t"),
    ("%{compile}", "glslangValidator --quiet -V"),
    ("%{python}", shlex.quote(sys.executable)),
    ("%{source}", shlex.quote(config.source_dir)),
    ("%{build}", shlex.quote(config.build_dir)),
    ("%{inputs}", shlex.quote(os.path.join(config.test_source_root, "Inputs"))),
]

if config.conda_bin:
    config.available_features.add("current-tools")
    config.substitutions.append(("%{current}", shlex.quote(config.conda_bin)))

for feature, name in [("plugin", "lib/libdivscale-spirv-opt.so"), ("real-pass", "bin/divscale-spirv-opt"),
                      ("device", "bin/divscale-check-division")]:
    if os.path.exists(os.path.join(config.build_dir, name)):
        config.available_features.add(feature)
