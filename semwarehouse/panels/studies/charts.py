"""A chart for each study, under its sentence. Tested figures lead where they exist."""

from functools import partial

import altair as alt
import polars as pl

from semwarehouse.charts import style
from semwarehouse.charts.figure import Chart, Data, Figure, Labels
from semwarehouse.charts.timeline import PERIOD, whole_time_axis
from semwarehouse.database import Database
from semwarehouse.options import Term
from semwarehouse.panels.plotting import Plotter, drawn
from semwarehouse.panels.studies.designs import STUDIES, Result, run
from semwarehouse.panels.studies.methods import StudyMethods
from semwarehouse.panels.studies.readings import LEVEL, named
from semwarehouse.panels.wording import some

MAX_ROWS = 30
MAX_DOTS = 2000
# The tested column, the published one, the axis's title, and where no effect lies.
SERIES = {
    "projections": ("tested_projection", "projection", "", 0),
    "weat": ("tested_effect_size", "effect_size", "effect size", 0),
    "angles": ("tested_angle", "angle", "degrees", 90),
    "context_scores": ("score", "score", "mean score", None),
}
DISTANCE = "distance, as a share of that between unrelated words"


class Plots(Plotter, StudyMethods[Chart]):
    def _answer(self, result: Result) -> Chart:
        return drawn(figure(self._database, result), result.sentence)


def figure(database: Database, result: Result) -> Figure:
    """It has no rows where the study has no figure."""
    macro, rows, asked = result.macro, result.rows, result.arguments
    lacking = f" Missing in some or all rows: {some(result.missing)}." if result.missing else ""
    labels = Labels(STUDIES[macro].title, result.sentence + lacking)
    if macro == "projection_trend":
        rows, macro = run(database, result.model, "projections", asked).rows, "projections"
    if macro in SERIES:
        return _series(macro, rows, result, labels)
    if macro == "document_positions":
        return _documents(rows, labels._replace(y=_ends(asked["from_word"], asked["to_word"])))
    if macro == "successors":
        return _ranked(rows, "word", "similarity", labels._replace(x="similarity"))
    if macro == "adopters":
        return _ranked(rows, "value", "adopted", labels._replace(x="year"), has_zero=False)
    rows = rows.with_columns(is_detected=pl.col("p_value") * pl.col("p_value").count() < LEVEL)
    if macro == "contrast" and rows["baseline_documents"].count():
        against = f" Each is compared with “{rows['baseline'].drop_nulls()[0]}”."
        labels = labels._replace(subtitle=labels.subtitle + against)
    return _ranked(rows.sort("p_value"), "term", "distance", labels._replace(x=DISTANCE))


def _ends(above: Term, below: Term) -> str:
    """The title of an upright axis."""
    return f"← {named(below, 1)} · {named(above, 1)} →"


def _estimates(rows: pl.DataFrame, column: str) -> list[pl.Expr]:
    bounds = (
        (pl.col(name) if (name := f"{column}_{end}") in rows else pl.lit(None, pl.Float64)).alias(
            end
        )
        for end in ("low", "high")
    )
    return [pl.col(column).alias("estimate"), *bounds]


def _series(macro: str, rows: pl.DataFrame, result: Result, labels: Labels) -> Figure:
    tested, published, title, neutral = SERIES[macro]
    column = tested if rows[tested].count() else published
    if macro == "projections":
        title = _ends(result.arguments["from_words"], result.arguments["to_words"])
    word = pl.col("word") if "word" in rows else pl.lit(None, pl.String).alias("word")
    shown = rows.select("slice", "time", word, *_estimates(rows, column))
    slices = shown.select("slice", "time").unique(maintain_order=True)
    if shown["word"].n_unique() <= 2 or len(shown) > MAX_DOTS:
        shown = shown.filter(pl.col("word").is_null())
    notes = [labels.subtitle, "Bars are 95% intervals." * bool(shown["low"].count())]
    notes.append("Grey dots are the list’s words." * bool(shown["word"].count()))
    labels = labels._replace(subtitle=" ".join(filter(None, notes)), y=title)
    return Figure(partial(_draw_series, slices, neutral), shown.drop_nulls("estimate"), labels)


def _draw_series(slices: pl.DataFrame, neutral: int | None, data: Data, labels: Labels) -> Chart:
    y = alt.Y("estimate:Q", axis=style.axis(labels.y), scale=alt.Scale(zero=False, padding=12))
    base = alt.Chart().encode(x=whole_time_axis(slices))
    whole = base.transform_filter("!isValid(datum.word)")
    value = alt.Tooltip("estimate:Q", format=".3~r")
    words = base.transform_filter("isValid(datum.word)").mark_circle(
        color=style.FAINT, size=16, opacity=0.5, xOffset=-7
    )
    once = alt.Chart().transform_aggregate(rows="count()").mark_rule(color=style.FAINT, aria=False)
    return style.layers(
        data,
        *([] if neutral is None else [once.encode(y=alt.datum(neutral))]),
        words.encode(y=y, tooltip=["word:N", PERIOD, value]),
        whole.transform_filter("isValid(datum.low)")
        .mark_rule(color=style.BLUE, opacity=0.5, strokeWidth=2, aria=False)
        .encode(y="low:Q", y2="high:Q"),
        whole.mark_line(color=style.BLUE, strokeWidth=1.2, aria=False).encode(y=y),
        whole.mark_circle(color=style.BLUE, size=56, opacity=1).encode(
            y=y, tooltip=[PERIOD, value]
        ),
    )


def _ranked(
    rows: pl.DataFrame, name: str, column: str, labels: Labels, has_zero: bool = True
) -> Figure:
    known = rows.drop_nulls(column)
    is_detected = pl.col("is_detected") if "is_detected" in rows else pl.lit(True)
    shown = known.head(MAX_ROWS).select(
        *_estimates(rows, column), name=name, is_detected=is_detected
    )
    notes = [labels.subtitle, "Bars are 95% intervals." * bool(shown["low"].count())]
    notes.append(f"The first {MAX_ROWS} of {len(known):,}." * (len(known) > MAX_ROWS))
    labels = labels._replace(subtitle=" ".join(filter(None, notes)))
    return Figure(partial(_draw_ranked, has_zero), shown.with_row_index("place"), labels)


def _draw_ranked(has_zero: bool, data: Data, labels: Labels) -> Chart:
    colour = (
        alt.when("datum.is_detected").then(alt.value(style.BLUE)).otherwise(alt.value(style.FAINT))
    )
    base = alt.Chart().encode(y=style.ranked_rows("name"), color=colour)
    axis = style.axis(labels.x, format="~f")
    x = alt.X("estimate:Q", axis=axis, scale=alt.Scale(zero=has_zero))
    # An interval that is open at one end runs from its estimate to the other.
    bars = base.transform_calculate(
        start="isValid(datum.low) ? datum.low : datum.estimate",
        end="isValid(datum.high) ? datum.high : datum.estimate",
    )
    tooltip = ["name:N", alt.Tooltip("estimate:Q", format=".2f")]
    return style.layers(
        data,
        bars.mark_rule(opacity=0.5, strokeWidth=2, aria=False).encode(x="start:Q", x2="end:Q"),
        base.mark_circle(size=56, opacity=1).encode(x=x, tooltip=tooltip),
        height=style.ROW,
    )


def _documents(rows: pl.DataFrame, labels: Labels) -> Figure:
    year = pl.col("date").dt.year() + (pl.col("date").dt.ordinal_day() - 1) / 365.25
    shown = rows.drop_nulls("position").select("document_id", "position", "uses", year=year)
    return Figure(_draw_documents, shown.gather_every(len(shown) // MAX_DOTS + 1), labels)


def _draw_documents(data: Data, labels: Labels) -> Chart:
    dots = alt.Chart().mark_circle(color=style.BLUE, opacity=0.4)
    dots = dots.encode(
        x=alt.X(
            "year:Q",
            axis=style.axis(None, format="d", tickMinStep=1, grid=False),
            scale=alt.Scale(zero=False, nice=False, padding=16),
        ),
        y=alt.Y("position:Q", axis=style.axis(labels.y)),
        size=alt.Size("uses:Q", scale=alt.Scale(type="sqrt", range=[8, 120]), legend=None),
        tooltip=["document_id:N", "uses:Q", alt.Tooltip("position:Q", format=".2f")],
    )
    return style.layers(data, style.zero_line("y"), dots)
