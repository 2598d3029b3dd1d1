"""Markdown, and the front matter that site generators put above it."""

import json
import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from semwarehouse_ingestion.readers.decoding import read_text
from semwarehouse_ingestion.readers.formats.base import InputFile, Prose
from semwarehouse_ingestion.readers.formats.html import parse_html, visible_text

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_LINES = r"(?P<block>(?:.*\n){0,500}?)"
_FRONT_MATTER = tuple(
    (syntax, re.compile(pattern))
    for syntax, pattern in (
        ("toml", rf"(?:\+\+\+|---toml) *\n{_LINES}(?:\+\+\+|---) *(?:\n|\Z)"),
        ("json", rf"(?:---json|;;;) *\n{_LINES}(?:---|;;;) *(?:\n|\Z)"),
        ("json", r'(?P<block>\{\s*"(?:.*\n){0,500}?\}|\{".*\}) *\n'),
        (
            "yaml",
            rf"---(?:yaml)? *\n(?=\s*(?:#.*\n\s*)*(?:[\w\"'-]+ ?:|---))"
            rf"{_LINES}(?:---|\.\.\.) *(?:\n|\Z)",
        ),
        # Nikola
        ("lines", r"<!--\s*\n(?P<block>(?:(?:\.\. |\w+: ).*\n)+)\s*-->"),
        # Pelican and MultiMarkdown, and Hexo, which may leave out the first rule.
        (
            "lines",
            r"(?=(?:.+\n){0,30}?(?i:title|date):)"
            r"(?P<block>[\w-]+:.*\n(?:[\w-]+:.*\n|[ \t]+\S.*\n|- .*\n)*)(?:---+ *)?\n",
        ),
        ("pandoc", r"(?P<block>%.*\n%.*\n%.*)\n"),
    )
)  # fmt: skip
# In order of preference, in lower case and without underscores.
_DATE_KEYS = (
    *("date", "pubdate", "publishdate", "datepublished", "publisheddate", "publishedat"),
    *("pubdatetime", "published", "created", "createdat", "year"),
)
_LIKE_A_DATE_KEY = re.compile(
    r"(?!.*(?:updat|mod|expir|edit|revi|due|end|by)).*(?:date|pub|post|creat)"
)
_COLUMN_KEYS = ("title", "author", "authors", "category", "categories", "tags", "draft")
# Liquid and Hugo's tags, kramdown's and Pandoc's attributes, footnote marks, and MDX's imports.
_NOT_MARKDOWN = re.compile(
    r"(?s:\{%-? *(highlight|comment)\b.{0,20000}?\{%-? *end\1 *-?%\})"
    r"|\{%[^%]{0,500}%\}|\{\{[^{}]{0,500}\}\}|\{(?::|[#.][a-z])[^{}\n]{0,200}\}|\[\^[\w-]+\]:?"
    r"|^import .{1,200} from ['\"].*$|^:::.*$|!\[\[[^\]\n]{0,200}\]\]",
    re.MULTILINE,
)


def read_markdown(file: InputFile) -> list[Prose]:
    facts, source = front_matter(read_text(file.entry, file.encoding))
    page = parse_html(file.entry.name, _parser().render(_NOT_MARKDOWN.sub("", source)))
    text = visible_text(page.body, "pre > code") if page.body else ""
    dates = (facts.get(key, "") for key in (*_DATE_KEYS, *filter(_LIKE_A_DATE_KEY.match, facts)))
    date = next((date for date in dates if re.search(r"\d{4}|\d[-/.]\d", date)), None)
    fields = {key: facts[key] for key in _COLUMN_KEYS if facts.get(key)}
    return [Prose(text, date, fields=fields)]


def has_front_matter(file: InputFile) -> bool:
    """Of a file that is not named as Markdown."""
    is_fenced = file.start.startswith(("---", "+++"))
    return is_fenced and not {"title", "date"}.isdisjoint(front_matter(file.start)[0])


def front_matter(source: str) -> tuple[dict[str, str], str]:
    """Its values by key, and the rest of the file."""
    source = source.lstrip("\n")
    for syntax, pattern in _FRONT_MATTER:
        if match := pattern.match(source):
            values = _parse(syntax, match["block"]).items()
            facts = {re.sub("[_-]", "", str(key).lower()): _text(value) for key, value in values}
            return facts, source[match.end() :]
    return {}, source


def _parse(syntax: str, block: str) -> dict[Any, Any]:
    import yaml

    if syntax == "pandoc":
        values = (line[1:] for line in block.split("\n"))
        return dict(zip(("title", "author", "date"), values, strict=True))
    parsers: dict[str, Callable[[str], Any]] = {
        "toml": tomllib.loads,
        "json": json.loads,
        # This loader leaves every value as it is written.
        "yaml": lambda text: yaml.load(text, yaml.BaseLoader),
    }
    with suppress(ValueError, yaml.YAMLError, RecursionError):
        if syntax in parsers and isinstance(parsed := parsers[syntax](block), dict):
            return parsed
    # An unquoted colon in a title should not cost a post its date.
    return dict(re.findall(r"(?m)^(?:\.\. )?([\w-]+) ?[:=] *[\"']?(.*?)[\"']?$", block))


def _text(value: Any) -> str:
    items = value if isinstance(value, list) else [value]
    return "; ".join(str(item).strip() for item in items if not isinstance(item, list | dict))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Indented lines are more often prose than code.
    return MarkdownIt("js-default", {"html": True}).disable("code")
