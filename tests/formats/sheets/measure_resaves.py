"""Measure the workbook meaning on labelled cases: `python -m tests.formats.sheets.measure_resaves FOLDER...`.

A case is a folder that holds `end` and states beside it. No `fail-*` state should have the meaning of its end state,
and the states that another program only saved again (`pass-libreoffice`, `pass-library`) should compare as the same.
"""

import sys
from collections import Counter
from pathlib import Path

from reac.formats.sheets.format import FORMAT
from reac.runtime.failure import Fail

RESAVES = ("pass-libreoffice", "pass-library")


def differences(found, wanted, keys=(), options=None):
    """Where two meanings differ, under the roles, tolerances and judges of the shape."""
    if found == wanted:
        return []
    place = FORMAT.shape.place_at(keys, wanted)
    options = place.options or options or {}
    if place.judge:
        return [] if place.judge(found, wanted) else [(keys, found, wanted)]
    if isinstance(found, dict) and isinstance(wanted, dict):
        pairs = [(key, found.get(key), wanted.get(key)) for key in {**wanted, **found}]
    elif isinstance(found, list) and isinstance(wanted, list) and len(found) == len(wanted):
        if place.role.name == "RECORDS":
            found = list(found)
            found = [take_nearest(found, member, (*keys, 0)) for member in wanted]
        pairs = list(zip(range(len(found)), found, wanted, strict=True))
    elif type(found) in (int, float) and type(wanted) in (int, float):
        slack = options.get("tolerance", 0) + options.get("relative_tolerance", 0) * abs(wanted)
        return [] if abs(found - wanted) <= slack else [(keys, found, wanted)]
    else:
        return [(keys, found, wanted)]
    return [each for key, one, other in pairs for each in differences(one, other, (*keys, key), options)]


def take_nearest(members, wanted, keys):
    nearest = min(members, key=lambda member: len(differences(member, wanted, keys)))
    members.remove(nearest)
    return nearest


def meaning_of(path):
    try:
        return FORMAT.meaning(FORMAT.read(path.read_bytes()))
    except (Fail, FileNotFoundError):
        return None


def files_of(state):
    return {path.relative_to(state): path for path in state.rglob("*") if path.is_file()}


def measure(case, tally):
    end = files_of(case / "end")
    wanted = {name: meaning_of(path) for name, path in end.items() if name.suffix in FORMAT.readers}
    for state in sorted(case.iterdir()) if wanted else ():
        if state.name not in RESAVES and not state.name.startswith("fail-"):
            continue
        files = files_of(state)
        found = [each for name in wanted for each in differences(meaning_of(state / name), wanted[name])]
        others = (end.keys() | files.keys()) - wanted.keys()
        found += [
            ((str(n),), "", "")
            for n in others
            if n not in end or n not in files or end[n].read_bytes() != files[n].read_bytes()
        ]
        kind = state.name if state.name in RESAVES else "fail-*"
        is_right = bool(found) == (kind == "fail-*")
        tally[kind, is_right] += 1
        if not is_right:
            print(f"{case.name}/{state.name}: {len(found)} differences")
            for keys, one, other in found[:3]:
                print(f"    /{'/'.join(map(str, keys))} is {str(one)[:150]}, not {str(other)[:150]}")


def main(folders):
    tally = Counter()
    for folder in folders:
        for end in sorted(Path(folder).glob("**/end")):
            measure(end.parent, tally)
    for kind in sorted({kind for kind, _ in tally}):
        print(f"{kind}: {tally[kind, True]} of {tally[kind, True] + tally[kind, False]} as labelled")


if __name__ == "__main__":
    main(sys.argv[1:])
