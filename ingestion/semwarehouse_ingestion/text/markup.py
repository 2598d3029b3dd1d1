"""Markup that came with a text: HTML's tags, scripts and entities, and links."""

import html
import re

import polars as pl

from semwarehouse_ingestion.series import change_matching, change_rows

# A "<" alone proves nothing: prose has "a <b and c> d", and formulas have "<u, v>".
NAME = r"[A-Za-z][A-Za-z0-9:-]*"
ATTRIBUTE = r"""\s+[A-Za-z][A-Za-z0-9:_-]*=(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+)"""
BARE = "blockquote|body|br|div|em|h[1-6]|hr|html|li|p|span|strong|table|td|tr|ul"
TAG = (
    rf"</{NAME}>|<{NAME}(?:{ATTRIBUTE})+\s*/?>|<{NAME}\s*/>|<(?i:{BARE}|!doctype[^<>]*)>"
    r"|<!--[^<>]*-->"
)
# With its semicolon, as html.unescape would also take the "&not" of "black&nothing".
ENTITY = r"&(?:#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});|&nbsp"
INLINE = {
    "a", "abbr", "b", "big", "bold", "cite", "code", "del", "em", "font", "i", "inf", "ins",
    "italic", "mark", "q", "s", "sc", "small", "span", "strong", "sub", "tt", "u", "wbr",
}  # fmt: skip
# Feeds and forums escape their markup, some of them twice.
MAX_LAYERS = 4
# It must look like an address or a path, which the "(b)" of "[1](b)" does not.
TARGET = (
    r"\(<?(?:[a-z]+:|[/#]|\.\.?/|[\w%-]+/[\w%-]{2}|[\w%-]+\.[A-Za-z]{2})"
    r"""(?:[^\s()]|\([^\s()]*\))*(?: +["'][^"\n]*["'])?\)"""
)
LABEL = r"\[((?:[^\[\]]|\[[^\[\]]*\])*)\]"
# Markdown may give a link's target on a line of its own.
DEFINITION = r'(?m)^ {0,3}\[[^\]\n]+\]: +<?(?:[a-z]+:/|\.{0,2}/)\S+(?: +"[^"\n]*")?'
FORUM_NAMES = "b|i|u|s|url|img|quote|color|size|font|list|code|center|spoiler"
FORUM_END = rf"(?i)\[/(?:{FORUM_NAMES})\]"
FORUM_TAG = rf"(?i)\[img\][^\[]*|\[/?(?:{FORUM_NAMES})(?:=[^\]\n]*)?\]"


def strip_markup(texts: pl.Series) -> pl.Series:
    for _ in range(MAX_LAYERS):
        plain = change_matching(change_matching(texts, TAG, _visible_text), ENTITY, _unescape)
        if plain.equals(texts):
            break
        texts = plain
    return texts


def strip_links(texts: pl.Series) -> pl.Series:
    """Markdown's, and a forum's BBCode. A link leaves its words, and an image nothing."""

    def strip(linked: pl.Series) -> pl.Series:
        without_images = linked.str.replace_all(f"!{LABEL}{TARGET}", " ")
        return without_images.str.replace_all(LABEL + TARGET, "${1}")

    has_tags = texts.str.contains(FORUM_END)
    texts = change_rows(texts, has_tags, lambda posts: posts.str.replace_all(FORUM_TAG, " "))
    has_targets = texts.str.contains(r"\]: +[<./a-z]\S*/")
    texts = change_rows(texts, has_targets, lambda posts: posts.str.replace_all(DEFINITION, ""))
    return change_rows(texts, texts.str.contains("](", literal=True), strip)


def _visible_text(markup: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    # Entities are left for the stricter step that follows.
    escaped = markup.replace("&", "&amp;")
    # Spaces go in before parsing, since a parser drops a <td> that has no table around it.
    spaced = re.sub(rf"</?({NAME})(?:\s[^<>]*)?/?>|<(?![!?])", _set_apart, escaped)
    tree = LexborHTMLParser(spaced)
    tree.strip_tags(["script", "style", "template", "noscript"])
    return tree.root.text() if tree.root else ""


def _set_apart(tag: re.Match[str]) -> str:
    if tag[1] is None:
        return "&lt;"
    return tag[0] if tag[1].lower().rpartition(":")[2] in INLINE else f" {tag[0]} "


def _unescape(text: str) -> str:
    return re.sub(ENTITY, lambda entity: html.unescape(entity[0]), text)
