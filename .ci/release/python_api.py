"""Usage: python_api.py OLD NEW, two folders that hold the package's source.

Fails if a public name or parameter is gone, or a parameter has another place or default.
"""

import sys

import griffe

# Unless `**rules` is unpacked into its keywords, it seems to take any keyword that was removed.
old, new = (
    griffe.load(
        "xdoku",
        search_paths=[folder],
        extensions=griffe.load_extensions("unpack_typeddict"),
        resolve_aliases=True,
        allow_inspection=False,
    )
    for folder in sys.argv[1:]
)
# The release's `tally()` hid an audit's bad labels. `tally("verdict")` still gives what it did.
CORRECTED = ("xdoku._results.Results.tally", griffe.BreakageKind.PARAMETER_CHANGED_DEFAULT)
breaks = [
    change
    for change in griffe.find_breaking_changes(old, new)
    if (change.obj.path, change.kind) != CORRECTED
]
for change in breaks:
    print(change.explain())
print(f"Python: {len(breaks)} breaks of the release's names and signatures")
sys.exit(bool(breaks))
