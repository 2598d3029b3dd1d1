"""Studies have no section in a word's story. They have their charts."""

from semwarehouse.panels.panel import Panel
from semwarehouse.panels.studies.designs import STUDIES

PANEL = Panel(
    plots={
        macro: " ".join(
            each.name.upper() if each.is_required else f"[{each.name.upper()}]"
            for each in study.parameters
        )
        for macro, study in STUDIES.items()
    }
)
