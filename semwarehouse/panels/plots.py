"""The public charts, `wh.plot` and `semwarehouse plot`: those of all the panels."""

from semwarehouse.panels.panel import charts_of, panels

_PARTS = [part for name in panels() if (part := getattr(charts_of(name), "Plots", None))]


class Plots(*_PARTS):  # type: ignore[misc]
    """Each method returns an Altair chart, which a notebook shows and `.save("x.svg")` writes."""
