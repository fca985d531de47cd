"""`python -m tests.benchmarks [GROUP...] [--quick]` prints a Markdown table of ratios of whole-process CPU."""

import argparse
import importlib
import os
import tempfile
from pathlib import Path

GROUPS = ("reviewing", "drafted", "readers", "verifiers", "compiling", "scaling", "grading")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(GROUPS)}; by default all")
parser.add_argument("--quick", action="store_true", help="small inputs, to see that it runs; the figures mean nothing")
arguments = parser.parse_args()
if unknown := set(arguments.groups) - set(GROUPS):
    parser.error(f"unknown group {unknown.pop()}")

os.environ.update(LITELLM_LOCAL_MODEL_COST_MAP="True", DO_NOT_TRACK="1")
print("| Measure | Target | Measured |\n|---|---|---|")
for group in arguments.groups or GROUPS:
    with tempfile.TemporaryDirectory() as work:
        for what, target, ratio, met in importlib.import_module(f"tests.benchmarks.{group}").rows(
            Path(work), arguments.quick
        ):
            print(f"| {what} | {target} | {ratio:.1f}{'' if met else ' (missed)'} |", flush=True)
