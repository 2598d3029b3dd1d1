"""The corpus, the models, and the checks that the paper makes."""

from semwarehouse.charts.figure import Figure
from semwarehouse.panels import wording
from semwarehouse.panels.counts import clouds
from semwarehouse.panels.documents.charts import authorship
from semwarehouse.panels.models import charts
from semwarehouse.panels.neighbors.charts import stability
from semwarehouse.panels.site import Page, Site
from semwarehouse.panels.triples import charts as triples

MAX_PASSAGES = 10


def corpus(site: Site) -> Page:
    def drawn(kind: str, figure: Figure, query: str) -> Page | None:
        return site.figure(kind, figure, site.sql(query))

    size = charts.corpus_size(site.slices) if site.has_text else None
    authors = authorship(site.rows("chart_authorship"))
    robustness = triples.robustness(site.rows("chart_robustness"), site.model)
    return {
        "size": size and drawn("size", size, "chart_slices"),
        "authors": drawn("authors", authors, "chart_authorship"),
        "slices": site.table("chart_slices"),
        "repeats": site.table("report_repeats", limit=MAX_PASSAGES),
        "clouds": _clouds(site),
        "models": site.table("report_models"),
        "stability": drawn("stability", stability(site.rows("chart_stability")), "chart_stability"),
        "stability_tests": site.table("report_stability_tests"),
        "robustness": drawn("robustness", robustness, "chart_robustness"),
        "agreement": site.table("report_robustness"),
        "training": [
            drawn("training", charts.training(rows, rows["model"][0]), "chart_training")
            for rows in site.rows("chart_training").partition_by("model")
        ],
    }


def _clouds(site: Site) -> list[Page]:
    found = []
    for rows in site.rows("chart_top_words", cloud=None).partition_by("split", "group", "slice"):
        split, group, label = rows.row(0)[:3]
        name = "" if split == group == "all" else f", {wording.group_name(split, group)}"
        sql = site.sql("chart_top_words", cloud=[split, group, label])
        found.append(
            {
                "name": label + name,
                "is_group": bool(name),
                "figure": site.figure("cloud", clouds.word_cloud(rows), sql),
            }
        )
    return found
