"""E-mail: mbox files, pipermail's archives, single messages and Maildir folders."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import parsedate_tz
from functools import partial

from semwarehouse_ingestion.readers import limits
from semwarehouse_ingestion.readers.decoding import read_lines
from semwarehouse_ingestion.readers.formats.base import InputFile
from semwarehouse_ingestion.readers.formats.html import parse_html, visible_text
from semwarehouse_ingestion.readers.formats.messages import Message, iso_date, message_table
from semwarehouse_ingestion.readers.table import Table

# That of mbox; that of Google's Usenet archives, with a number; and LISTSERV's rule.
_ENVELOPE = (
    r"(?:From (?:[^\n]{0,200}? ([A-Z][a-z]{2},? +\w{1,3} +\w{1,3} [^\n]{0,9}\d:\d\d[^\n]{0,30})"
    r"|(?:[^\s@]+@\S+|-|-?\d+|MAILER-DAEMON) *)|={73})"
)
_HEADERS = r"(?:[\w-]{1,60}:.*\n|[ \t]+\S.*\n){0,300}?"
# A memo has From and Date too, so a lone message needs a header that only programs write.
_LONE = rf"(?={_HEADERS}From:){_HEADERS}(?i:Message-ID|MIME-Version|Received|Return-Path):"
START = rf"\s*+(?:{_ENVELOPE}\n(?:(?<!=\n)[\w-]+:|Date:.*\n{_HEADERS}From:)|{_LONE})"
_ENVELOPE_LINE = re.compile(rf"{_ENVELOPE}\n")
_NEXT_MESSAGE = re.compile(rf"(?<=\n\n)(?={_LONE})")
_HEADER_LINE = re.compile(r"[\w-]+:")
# What follows is a signature, a list's footer, or an earlier message.
_END = re.compile(
    r"^(?:-- +|_{20,}\n[^\n]{0,80}(?:mailing list|From: )[^\n]*"
    r"|[ \t]*-{2,} ?(?i:next part|original message|forwarded (?:message|by)|ursprüngliche nachricht"
    r"|message d'origine|mensaje original)[^\n]*|Begin forwarded message:"
    r"|From: [^\n]+\n(?:Sent|Date): [^\n]+)$",
    re.MULTILINE,
)
_QUOTED = re.compile(
    # "On 4 March, A wrote:", in any language, is a line before a quotation that names somebody.
    r"^(?:(?:On|Am|Le|El|Il|Op|Em) [^\n]{0,150}\d[^\n]{0,150}\n(?=[^\n]{0,80}:\s*+>))?"
    r"(?=[^\n]{0,200}(?:wrote|writes|said|schrieb|écrit|escribió|\d:\d\d|@))"
    r"[^\n]{0,250}:[ \t]*\n++(?=>)"
    r"|^[ \t]{0,4}>[^\n]*\n?|^On [^\n]{0,200} wrote:\s*+\Z|^Sent from my [\w ]{1,30}$",
    re.MULTILINE,
)
# PGP's wrapping, and files that were uuencoded into the text.
_ENCODED = re.compile(
    r"^-----BEGIN PGP SIGNED MESSAGE-----\n(?:\w+: .*\n)*"
    r"|^-----BEGIN PGP [A-Z ]+-----\n(?:.{0,80}\n){0,5000}?-----END PGP [A-Z ]+-----"
    r"|^begin [0-7]{3} .+\n(?:[ -`]{0,62}\n)++(?:end$)?",
    re.MULTILINE,
)
# An earlier date is that of a clock that was never set.
_FIRST_DAY = "1980-01-03"
_QUOTED_IN_HTML = "blockquote, .gmail_quote, .gmail_signature, .moz-cite-prefix, .moz-signature"


def is_mail(file: InputFile) -> bool:
    return bool(re.match(START, file.start))


def read_mail(file: InputFile) -> list[Table]:
    return message_table(file, "e-mail", "message", partial(_messages, file))


def _messages(file: InputFile) -> Iterator[Message]:
    encoding = file.encoding or file.entry.encoding
    # Each message names its own charset, so the bytes are kept unless an editor saved them wide.
    is_wide = b"\0" in file.entry.head(8)
    for row, envelope_date, source in _split(file, encoding if is_wide else "latin-1"):
        data = source.encode("utf-8" if is_wide else "latin-1")
        if re.search(r"(?im)^Content-Transfer-Encoding: quoted-printable", source):
            # The standard has decoders drop white space that was added to the ends of lines.
            data = re.sub(rb"=[ \t]+\n", b"=\n", data)
        try:
            mail = message_from_bytes(data, EmailMessage, policy=policy.default)
            text = _own_words(_body(mail, "utf-8" if is_wide else encoding))
            fields = {"sender": _header(mail, "from"), "subject": _header(mail, "subject")}
        # The parser is lenient, but for these, which some malformed headers raise.
        except (ValueError, LookupError, AttributeError, TypeError, RecursionError):
            yield Message(row, _day(envelope_date), "", {})
            continue
        day = _day(_header(mail, "date"))
        day = day if day >= _FIRST_DAY else _day(envelope_date) or day
        yield Message(row, day, text or None, fields)


def _split(file: InputFile, encoding: str) -> Iterator[tuple[int, str, str]]:
    """The mailbox module needs a path, and splits at any line that starts with "From "."""
    row, envelope_date, size = 1, "", 0
    lines: list[str] = []
    envelope, in_headers = None, True
    for number, line in enumerate(read_lines(file.entry, encoding), 1):
        line = line.removeprefix("ï»¿")
        if envelope and _HEADER_LINE.match(line) and (envelope[0][0] == "F" or line[:5] == "Date:"):
            if lines[:-1]:
                yield row, envelope_date, "".join(lines[:-1])
            row, envelope_date, lines, size = number - 1, envelope[1] or "", [], 0
            in_headers = True
        envelope = _ENVELOPE_LINE.fullmatch(line)
        if in_headers:
            line = line.rstrip(" \t\n") + "\n"
            in_headers = not lines or line != "\n"
        if lines or line.strip():
            lines.append(line[1:] if line.startswith(">From ") else line)
        if (size := size + len(line)) > limits.DOCUMENT_CHARACTERS:
            raise limits.too_long(f"{file.entry.name}, line {row}")
    # Messages may have been joined in a text file, with no envelopes between.
    may_be_joined = row == 1 and not envelope_date and file.entry.suffix == ".txt"
    for text in _NEXT_MESSAGE.split("".join(lines)) if may_be_joined else ["".join(lines)]:
        if text:
            yield row, envelope_date, text
            row += text.count("\n")


def _body(mail: EmailMessage, encoding: str) -> str:
    """The plain part, or else the HTML. Attachments are neither."""
    # Pipermail keeps the header of a multipart message whose parts it has flattened.
    is_flattened = mail.get_content_maintype() == "multipart" and not mail.is_multipart()
    part = mail if is_flattened else mail.get_body(("plain", "html"))
    if part is None or not isinstance(data := part.get_payload(decode=True), bytes):
        return ""
    charset = part.get_content_charset("us-ascii")
    try:
        text = data.decode(encoding if charset == "us-ascii" else charset, "replace")
    except LookupError:
        text = data.decode(encoding, "replace")
    if part.get_content_subtype() == "html":
        body = parse_html("a message", text).body
        return visible_text(body, _QUOTED_IN_HTML) if body else ""
    text = text.replace("\r\n", "\n")
    is_broken_in_words = str(part.get_param("delsp", "")).lower() == "yes"
    return re.sub(r"(?<!--) \n(?!>)", "", text) if is_broken_in_words else text


def _own_words(text: str) -> str:
    """A quotation would count somebody's words twice, and at a later date."""
    return _QUOTED.sub("", _END.split(_ENCODED.sub("", text), maxsplit=1)[0]).strip()


def _header(mail: EmailMessage, name: str) -> str:
    raw = next((value for key, value in mail.raw_items() if key.lower() == name), "")
    # Read as free text, since archives disguise addresses: a at example.org.
    return " ".join(str(policy.default.header_factory("comments", raw)).split())


def _day(written: str) -> str:
    with suppress(ValueError, IndexError, OverflowError):
        # Gmail's envelopes have the zone before the year.
        if parts := parsedate_tz(re.sub(r" [+-]\d{4}( \d{4})$", r"\1", written)):
            # Programs with the year 2000 bug wrote 102 for 2002.
            return date(parts[0] + 1900 * (parts[0] < 1000), *parts[1:3]).isoformat()
    return iso_date(written) if re.match(r"\d{4}[-/]", written) else ""
