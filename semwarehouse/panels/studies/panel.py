"""Studies have no section in a word's story. They have their charts."""

from semwarehouse.panels.panel import Panel
from semwarehouse.panels.story import Story
from semwarehouse.panels.studies.designs import STUDIES, Result, run
from semwarehouse_ingestion.errors import SemwarehouseError


def contrast_by(story: Story, column: str) -> Result | None:
    """For a word that the build did not test. None if it is too rare."""
    stories = story.stories
    try:
        return run(
            stories.database, stories.model, "contrast", {"word": story.word, "covariate": column}
        )
    except SemwarehouseError:
        return None


PANEL = Panel(
    plots={
        macro: " ".join(
            each.name.upper() if each.is_required else f"[{each.name.upper()}]"
            for each in study.parameters
        )
        for macro, study in STUDIES.items()
    }
)
