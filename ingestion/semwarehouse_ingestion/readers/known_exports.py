"""Known exports: how each is recognised, and which columns hold its text, date and id.

In a column's name, "a|b" means the first of them that a row fills.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Export:
    name: str
    # Columns that together only this export has.
    signs: tuple[str, ...]
    # Joined as paragraphs. A survey has none: its text is the answers to an open question.
    text: tuple[str, ...]
    date: str
    id: str
    # What in a text cell is not the author's. A group named "kept" stays.
    boilerplate: str = ""
    # Whether the text has &amp; for &.
    is_escaped: bool = False
    # Nested members that would make hundreds of columns.
    unused: re.Pattern[str] | None = None
    # What the id column holds in the further rows of the header.
    labels: str = ""

    def has_text_in(self, keys: Iterable[str]) -> bool:
        """Whether these columns hold its text. A survey's Q2_4_TEXT is the box beside "Other"."""
        if not self.text:
            return any(not key.endswith("_text") for key in keys)
        return not set("|".join(self.text).split("|")).isdisjoint(keys)


# A publisher's notice starts or ends an abstract. One that starts it has only names, years and
# the words that join them, and ends at their last full stop, or else at a firm's suffix or a year.
_OWNER = (
    r"(?:[\p{Lu}\d(&][^\s.]*|authors?|author\(s\)|rights|reserved|licen[cs]ee?|published|exclusive"
    r"|under|behalf|part|trading|and|for|the|by|of|on|to|as|et|al|de|du|des|der|für|und|la)"
)
_OWNERS = rf"(?:[\s.,;]*{_OWNER}){{0,30}}"
_SIGN = r"(?:(?:Crown )?Copyright:? ?)?(?:©|\([Cc]\) (?:19|20)\d\d)"
_NOTICE = (
    r"^\[No abstract available\]$"
    rf"|^{_SIGN}(?:{_OWNERS}\.|{_OWNERS}? ?(?:Ltd|Inc|LLC|GmbH|IEEE|ACM)|{_OWNERS}? ?\d{{4}})"
    r"(?: ?This is an open[ -]access article[^.]*(?:\.\S[^.]*)*\.)?"
    r"""|(?P<kept>[.!?)\]"”])\s*(?:(?:Crown )?Copyright:? ?|\(Psyc\w+ Database Record )?"""
    r"(?:©.{0,300}|\([Cc]\) (?:19|20)\d\d,? (?:\p{Lu}|by ).{0,200}|All [Rr]ights [Rr]eserved\.?)$"
    r"|\s(?:Copyright )?© ?(?:19|20)\d\d\b.{0,300}$"
)
_REMARK = r"\[\[.*?\]\]"
_RETWEET = r"^RT @\w+:"
_TWEET = (
    "retweeted_status.extended_tweet.full_text|retweeted_status.full_text|retweeted_status.text"
    "|extended_tweet.full_text|full_text|text"
)
_TWEET_DETAILS = re.compile(
    r"^(?:quoted|retweeted)_status\.(?!(?:id_str|text|(?:extended_tweet\.)?full_text)$)"
    r"|entities\.|^user\.profile_"
)
_TWEET_V2 = "edit_history_tweet_ids|public_metrics.like_count|referenced_tweets"
_DELETED = (
    r"(?is)^\\?\[ ?(?:removed|deleted)(?: by \w+(?: (?:on account of|in response to) .*)?)?"
    r" ?\\?\]$|^.*This post was mass deleted and anonymized with.{0,80}$"
)
_NESTED = re.compile(r"\.")

EXPORTS = (
    Export(
        "Scopus", ("eid|author(s)_id", "year", "abstract"), ("abstract",), "year",
        "eid", _NOTICE,
    ),
    Export(
        "Web of Science", ("ut_(unique_wos_id)", "publication_year"), ("abstract",),
        "publication_year|early_access_date", "ut_(unique_wos_id)", _NOTICE,
    ),
    Export("Web of Science", ("pt", "ut", "py|ea"), ("ab",), "py|ea", "ut", _NOTICE),
    Export("PubMed", ("pmid", "dp"), ("ab|oab",), "dp", "pmid", _NOTICE),
    Export("RIS", ("ty", "py|y1|da"), ("ab|n2",), "py|y1|da", "id|an", _NOTICE),
    Export(
        "Zotero", ("key", "item_type", "abstract_note"), ("abstract_note",),
        "date|publication_year", "key", _NOTICE,
    ),
    Export(
        "OpenAlex", ("abstract_inverted_index",), ("abstract_inverted_index",),
        "publication_date|publication_year", "id", _NOTICE, is_escaped=True,
    ),
    Export(
        "Reddit submissions", ("subreddit", "created_utc", "selftext"), ("title", "selftext"),
        "created_utc", "id", _DELETED, is_escaped=True, unused=_NESTED,
    ),
    Export(
        "Reddit comments", ("subreddit", "created_utc", "body"), ("body",),
        "created_utc", "id", _DELETED, is_escaped=True, unused=_NESTED,
    ),
    Export(
        "Twitter", ("created_at", "id_str|truncated|retweeted_status.text", _TWEET), (_TWEET,),
        "created_at", "id_str|id", _RETWEET, is_escaped=True, unused=_TWEET_DETAILS,
    ),
    Export(
        "Twitter v2", ("created_at", "text", _TWEET_V2), ("retweeted_text|note_tweet.text|text",),
        "created_at", "id", _RETWEET, is_escaped=True,
    ),
    Export(
        "Qualtrics", ("responseid", "recordeddate"), (), "recordeddate", "responseid",
        labels=r'^[^\d_]*\b(?i:id)\b[^\d_]*$|^\{"ImportId"',
    ),
    Export("ParlaMint", ("text", "id", "speaker_role"), ("text",), "date|from", "id", _REMARK),
)  # fmt: skip


def recognize(keys: Iterable[str]) -> Export | None:
    found = set(keys)
    for export in EXPORTS:
        if all(not found.isdisjoint(sign.split("|")) for sign in export.signs):
            return export
    return None
