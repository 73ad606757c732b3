"""Accessibility faults, as axe-core finds them."""

from pathlib import Path

_AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
_RUN = "axe.run({ resultTypes: ['violations'] }).then((found) => found.violations)"


def faults(page, impacts=("serious", "critical")):
    """A line for each fault in what the page shows now. With a modal dialog open, that is the dialog."""
    if not page.evaluate("'axe' in window"):
        # The pages' content security policy would refuse a script tag.
        page.evaluate(_AXE.read_text(encoding="utf-8"))
    return [
        f"{violation['id']} at {node['target']}: {' '.join(node['failureSummary'].split())}"
        for violation in page.evaluate(_RUN)
        for node in violation["nodes"]
        if node["impact"] in impacts
    ]
