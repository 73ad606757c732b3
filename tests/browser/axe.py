"""Accessibility faults, as axe-core finds them."""

from pathlib import Path

_AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
_RUN = "(within) => axe.run(within, { resultTypes: ['violations'] }).then((found) => found.violations)"


def faults(page, within="html"):
    """A line for each serious or critical fault in what the page shows now, or in a part of it."""
    if not page.evaluate("'axe' in window"):
        # The pages' content security policy would refuse a script tag.
        page.evaluate(_AXE.read_text(encoding="utf-8"))
    return [
        f"{violation['id']} at {node['target']}: {' '.join(node['failureSummary'].split())}"
        for violation in page.evaluate(_RUN, within)
        for node in violation["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
