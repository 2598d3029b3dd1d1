"""Chats, mailboxes, news downloads and other files that hold many dated texts."""

import json
import random
from datetime import date, timedelta
from email.message import EmailMessage

import pytest

from semwarehouse_ingestion.readers import table_reading
from semwarehouse_ingestion.records import Date

SENTENCE = "The harbour board met to discuss the price of timber."


def texts(result):
    return [" ".join(text.split()) for text in result.each("text")]


def days_of(seed, count):
    rng = random.Random(seed)
    return sorted(date(2012, 1, 1) + timedelta(rng.randrange(4000)) for _ in range(count))


def as_dates(days):
    return [Date(day.year, day.month, day.day) for day in days]


@pytest.mark.parametrize(
    "stamp",
    [
        "%d/%m/%Y, 09:12 - ", "%m/%d/%y, 9:12\u202fPM - ", "%d.%m.%y, 09:12 - ",
        "%d-%m-%Y 09:12 - ", "%d/%m/%y, 9:12 p.\xa0m. - ", "%Y-%m-%d, 9:12 a.m. - ",
        "%Y/%m/%d 上午9:12 - ", "%Y. %m. %d. 오후 9:12 - ", "%d/%m/%Y à 09:12 - ",
        "%d.%m.%Y klo 9.12 - ", "%d/%m/%y 09.12 - ", "09:12, %d/%m/%Y - ", "%y/%m/%d, 09:12 - ",
        "%Y-%m-%d 09 h 12 - ", "%b %d, %Y, 9:12 AM - ", "%d/%m/%Y, 09:12:30: ",
        "[%d/%m/%Y, 09:12:30] ", "\u200e[%m/%d/%y, 9:12:30 PM] ", "[%d.%m.%y, 09:12:30] ",
        "[9:12 PM, %m/%d/%Y] ", "%d.%m.%Y г., 9:12 ч. - ",
    ],
)  # fmt: skip
def test_whatsapp_stamps(stamp, write, read):
    days = days_of(stamp, 30)
    lines = (f"{day.strftime(stamp)}+1 555: At 10:30: tea\nand cake\n" for day in days)
    result = read(write("chat 2024.txt", "".join(lines)))
    assert result.each("date") == as_dates(days)
    assert set(result.each("text")) == {"At 10:30: tea\nand cake"}
    assert result.each("fields")[0] == {"sender": "+1 555"}


def test_whatsapp_order_by_sequence_or_by_flag(write, read, refusal):
    def chat(*days):
        return write("chat.txt", "".join(f"{day}, 09:12 - A: tea\n" for day in days))

    assert read(chat("05/03/19", "02/04/19")).each("date") == [(2019, 3, 5), (2019, 4, 2)]
    assert read(chat("03/05/19", "04/02/19")).each("date") == [(2019, 3, 5), (2019, 4, 2)]
    assert "--date-format '%d/%m/%y' or" in refusal(chat("03/04/19", "03/05/19"))
    assert read(chat("03/04/19"), date_format="%m/%d/%y").each("date") == [(2019, 3, 4)]
    assert read(chat("14/3/2562")).each("date") == [(2019, 3, 14)]


def test_whatsapp_notices_and_attachments(write, read):
    android = [
        "Messages and calls are end-to-end encrypted.", 'A changed the subject to "Re: boats"',
        "A: <Medien ausgeschlossen>", "A: This message was deleted", "A: null",
        "A: IMG-20190314-WA0001.jpg (file attached)\nour pier", "A: tea <This message was edited>",
    ]  # fmt: skip
    iphone = [
        "Club: \u200eA added B",
        "A: \u200eBild weggelassen",
        "A: oars \u200e<attached: a.jpg>",
    ]
    write("c/WhatsApp Chat.txt", "".join(f"14/03/2019, 09:12 - {line}\n" for line in android))
    write("c/d/_chat.txt", "".join(f"[14.03.19, 09:12:01] {line}\r\n" for line in iphone))
    result = read(write("c/d/00000012-Plan 2019.txt", "an attachment").parents[1])
    assert (texts(result), result.rejections) == (["our pier", "tea", "oars"], [])
    assert result.says("of their own (WhatsApp): 7") and result.says("WhatsApp keeps beside")


def letter(body, charset="utf-8", **options):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "Zoë <z@example.org>", "Café"
    mail["Date"] = "Mon, 4 Mar 2002 23:30:00 -0800"
    mail.set_content(body, charset=charset, **options)
    return mail


def test_mail_parts_and_charsets(write, read):
    both = letter("plain words")
    both.add_alternative("<p>rich words</p>", subtype="html")
    both.add_attachment("attached words", filename="a.txt")
    mails = [
        both,
        letter(
            "<style>p {}</style><p>only <b>rich</b><blockquote>old</blockquote>", subtype="html"
        ),
        letter("школа", "koi8-r", cte="8bit"),
        letter("café", "iso-8859-1", cte="base64"),
        letter("Far.\nFrom here on Mon we row.\n>From there too."),
    ]
    expected = ["plain words", "only rich", "школа", "café"]
    expected.append("Far. From here on Mon we row. From there too.")
    envelope = b"From 1@xxx Tue Mar 05 07:30:00 +0000 2002\n"
    box = read(write("all.mbox", b"\n".join(envelope + bytes(mail) for mail in mails)))
    for number, mail in enumerate(mails):
        folder = write(f"mail 2024/{number}.eml", bytes(mail).replace(b"\n", b"\r\n")).parent
    for result in (box, read(folder)):
        assert (texts(result), set(result.each("date"))) == (expected, {(2002, 3, 4)})
        assert result.each("fields")[0] == {"sender": "Zoë <z@example.org>", "subject": "Café"}


@pytest.mark.parametrize(
    "rest",
    [
        "On Mon, 4 Mar 2002 at 10:00, A <a@example.org>\nwrote:\n\n> old\n>> older",
        "Am 04.03.2002 um 10:00 schrieb A:\n> old",
        "-- \nA, Harbour Master",
        "-----Original Message-----\nFrom: A\n\nold",
        "-------------- next part --------------\nAn HTML attachment was scrubbed...",
        f"{'_' * 47}\nBoats mailing list\nboats at example.org",
    ],
)
def test_mail_keeps_only_the_senders_words(rest, write, read):
    assert texts(read(write("a.eml", bytes(letter(f"I agree.\n\n{rest}"))))) == ["I agree."]


def test_mail_without_a_date_never_takes_the_paths(write, read):
    box = "From a Tue Mar  5 10:00:00 2002\nFrom: a\n\none\n"
    assert read(write("2024.mbox", box)).each("date") == [(2002, 3, 5)]
    result = read(write("2024.eml", "From: a\nDate: soon\n\none\n"))
    assert [r.reason for r in result.rejections] == ["the message has no readable date"]


def test_a_memo_is_not_mail(write, read):
    memo = "From: The board\nDate: 4 March 2002\nSubject: Tolls\n\nThey rise."
    assert read(write("memo_2002.txt", memo)).each("text") == [memo]


def test_telegram(write, read):
    spans = ["the ", {"type": "bold", "text": "fer"}, "ry ", {"type": "mention", "text": "@ann"}]
    messages = [
        {"id": 1, "type": "service", "date": "2019-03-01T09:00:00", "text": ""},
        {"id": 2, "type": "message", "date": "2019-03-04T09:00:00", "from": "A", "text": spans},
        {"id": 3, "type": "message", "date": "2020-03-04T09:00:00", "from": "A", "text": "pier"},
    ]
    chat = {"name": "Club", "type": "private_supergroup", "id": 1, "messages": messages}
    account = {"about": "From Telegram.", "chats": {"about": "", "list": [chat]}}
    page = (
        '<div class="page_header"><div class="text bold">Club</div></div>'
        '<div class="page_body chat_page"><div class="message service">4 March 2019</div>'
        '<div class="message default"><div class="body">'
        '<div class="pull_right date details" title="04.03.2019 09:00:00 UTC+01:00">09:00</div>'
        '<div class="from_name">A</div><div class="text">the <b>fer</b>ry <a>@ann</a></div>'
        '</div></div><div class="message default joined"><div class="body">'
        '<div class="pull_right date details" title="04.03.2020 09:00:00">09:00</div>'
        '<div class="text">pier</div></div></div></div>'
    )
    exports = {"a/result.json": json.dumps(chat), "b/result.json": json.dumps(account)}
    for name, content in (exports | {"c/messages.html": page}).items():
        folder = write(f"ChatExport_2024-02-12{name}", content).parent
        write(f"{folder}/files/notes.txt", "an attachment")
        result = read(folder)
        assert result.each("date") == [(2019, 3, 4), (2020, 3, 4)]
        assert texts(result) == ["the ferry", "pier"]
        assert result.each("fields") == [{"sender": "A", "chat": "Club"}] * 2


def test_slack_keeps_times_and_skips_days_of_notices(write, read):
    def day(name, **message):
        record = {"type": "message", "ts": "1560600000.000200", **message}
        return write(f"s/general/{name}.json", json.dumps([record]))

    day("2019-06-14", subtype="channel_join", text="joined")
    result = read(day("2019-06-15", text="at 10:30:45 :+1::skin-tone-2: ```x = 1``` go").parent)
    assert (texts(result), result.rejections) == (["at 10:30:45 go"], [])


COVER = (
    "Date and Time: Monday, February 12, 2024 9:00:00 AM\nJob Number: 1\nDocuments (2)\n"
    "1. Review 1997\nClient/Matter: -None-\nSearch Terms: timber\nSearch Type: Natural Language\n"
    "Narrowed by:\nNews\nTimeline: Jan 01, 1990 to Dec 31, 2020\n"
)
NEXIS = (
    "Review 1997\nGazette\n{}\nLate Edition\nCopyright 2019 Press\nLength:\xa09 words\nBody\n\n"
    "One.\nNote: two.\nGraphic\nA photo\nLoad-Date: June 1, 2019\nEnd of Document\n"
)
LEXIS = (
    "   1 of 2 DOCUMENTS\n\n   Gazette\n\n   {}\n\nReview 1997\n\nBYLINE: A\n\nLENGTH: 9 words\n\n"
    "DATELINE: Exampleton\n\nOne.\n\nNote: two.\n\nLOAD-DATE: June 1, 2019\n\nCopyright 2019\n\n"
)
PROQUEST = (
    f"{'_' * 60}\n\nReview 1997\n\nAbstract: Short.\n\nFull text: One.\n\nNote: two.\n\n"
    "Credit: A\n\nSubject: Boats\n\nLexile score: 1\n\nPublication title: Gazette\n\n"
    "Publication date: {}\n\nProQuest document ID: 1\n\nLast updated: 2019-06-01\n\n"
)
FACTIVA = (
    "Review 1997\nBy A\n523 words\n{}\nGazette\nGAZ\nEnglish\n(c) 2019 Press\nOne.\nNote: two.\n"
    "Document GAZ0000020010917du3400abc\n"
)


@pytest.mark.parametrize(
    ("cover", "article"),
    [(COVER, NEXIS), ("", LEXIS), (f"{'_' * 60}\nTable of contents\n", PROQUEST), ("", FACTIVA)],
    ids=["nexis", "lexis", "proquest", "factiva"],
)
@pytest.mark.parametrize("suffix", ["txt", "rtf"])
def test_news_downloads(cover, article, suffix, write, read):
    text = cover + article.format("March 4, 1998 Wednesday") + article.format("9. Juli 2007")
    if suffix == "rtf":
        text = "{\\rtf1 " + text.replace("\n", "\\par ").replace("\xa0", "\\~") + "}"
    result = read(write(f"download 2024.{suffix}", text))
    assert (result.each("date"), result.rejections) == ([(1998, 3, 4), (2007, 7, 9)], [])
    assert texts(result) == ["One. Note: two."] * 2
    assert [fields["publication"] for fields in result.each("fields")] == ["Gazette"] * 2


def test_nexis_files_of_one_article(write, read):
    write("2024/doclist.txt", COVER)
    write("2024/undated.txt", NEXIS.format("").replace("Review 1997", "Review"))
    result = read(write("2024/a.txt", NEXIS.format("March 1998")).parent)
    assert result.each("date") == [Date(1998, 3)] and result.says("lists of articles")
    assert [r.reason for r in result.rejections] == ["the article has no readable date"]


@pytest.mark.parametrize(
    "header",
    [
        "%d %B %Y\n", "%A, %B %d, %Y\n\n", "## %Y-%m-%d\n", "Date: %d/%m/%Y\n", "%d.%m.%Y: ",
        "[%Y-%m-%d 09:12:30] ", "%Y-%m-%dT09:12:30Z ", "London, %d %b. %Y.\n", "%Y年%m月%d日\n",
        "=== Sitting 7 of %d %B %Y ===\n", "%B %d, %Y. ", "Date: %a, %d %b %Y 10:00:00 +0000\n",
    ],
)  # fmt: skip
def test_entries_under_date_headers_are_documents(header, write, read):
    days = days_of(header, 30)
    diary = "".join(f"{day.strftime(header)}{SENTENCE}\n\n" for day in days)
    result = read(write("diary 2024.txt", f"My diary\n\n{diary}"))
    assert (result.each("date"), set(texts(result))) == (as_dates(days), {SENTENCE})
    assert result.says("split at its date headers") and result.says("before the first date header")


def test_date_headers_that_cannot_date_the_text_get_a_notice(write, read):
    days = days_of(0, 30)
    diary = "".join(f"{day}\n{SENTENCE}\n\n" for day in days)
    files = {
        "with a chronology": f"{SENTENCE}\n" * 90 + diary,
        "dated below": "".join(f"{SENTENCE}\nDate: {day}\n\n" for day in days),
        "without centuries": "".join(f"{day:%d/%m/%y}\n{SENTENCE}\n\n" for day in days),
        "with citations": "".join(f"Post, {days[n * 13 % 30]}\n{SENTENCE}\n" for n in range(30)),
    }
    results = [read(write(f"{name} 2024.txt", text)) for name, text in files.items()]
    results.append(read(write("novel_2024.txt", diary), path_columns="novel_{year}"))
    for result in results:
        assert result.years == [2024] and result.says("look like date headers")


def test_dates_in_sentences_are_no_headers(write, read):
    lines = (
        "It was adopted on\n{0:%d %B %Y}. Then, on\n{0:%d %B %Y}, it fell.\n\nWe met on {0}.\n\n"
    )
    lines += "4.1.{0.day}\n"
    result = read(write("speech_2024.txt", "".join(map(lines.format, days_of(0, 30)))))
    assert result.years == [2024] and not result.says("date headers")


@pytest.mark.parametrize("undated", range(5))
@pytest.mark.parametrize("by_path", [True, False])
def test_an_undated_file_anywhere_in_a_batch_is_rejected(
    undated, by_path, write, read, monkeypatch
):
    monkeypatch.setattr(table_reading, "_MAX_WAITING", 2)
    for number in range(5):
        name, record = f"{number}_", {"text": SENTENCE}
        if number != undated:
            name, record = (f"{name}2001", record) if by_path else (name, record | {"year": 2001})
        folder = write(f"c/{name}.json", json.dumps(record)).parent
    result = read(folder)
    assert result.years == [2001] * 4
    assert [(r.file, r.reason[:7]) for r in result.rejections] == [
        (f"c/{undated}_.json", "no date")
    ]


def test_what_divides_a_paged_file_is_no_running_head(write, read):
    days = days_of(0, 8)
    entries = [
        f"Minutes\n{day:%B %d, %Y}\nThey met and spoke of {n * 'z'}." for n, day in enumerate(days)
    ]
    assert read(write("a 2024.txt", "\f".join(entries))).each("date") == as_dates(days)
    article = NEXIS.replace("One.\n", "One.\fPage 2 of 2\nReview 1997\n")
    result = read(write("b 2024.txt", "\f".join(f"Page 1 of 2\n{article.format(d)}" for d in days)))
    assert (result.each("date"), set(texts(result))) == (as_dates(days), {"One. Note: two."})


@pytest.mark.parametrize("envelope", ["", "From z@example.org\n"])
def test_mail_joined_without_dated_envelopes_and_padded(envelope, write, read):
    mail = envelope + letter("café " * 40, cte="quoted-printable").as_string()
    padded = mail.replace("\n", "  \n")
    result = read(write("all 2024.txt", f"{padded}\n{mail}"))
    assert (result.years, texts(result)) == ([2002] * 2, [("café " * 40).strip()] * 2)


def dated_entries(header):
    return "".join(f"{day:{header}}{SENTENCE * 2}\n\n" for day in days_of(0, 8))


@pytest.mark.parametrize(
    "header",
    ["%Y/%m/%d(%a)\n", "Ann, [%Y-%m-%d 10:15]\n", "Date:   %a %b %d 10:15:33 %Y +0100\n"],
)
def test_headers_of_other_programs(header, write, read):
    result = read(write("all 2024.txt", dated_entries(header)))
    assert result.each("date") == as_dates(days_of(0, 8))


@pytest.mark.parametrize(
    ("year", "opening", "header"),
    [
        (2024, "", "%Y%m%d\n"),
        (2024, "", "<DATE>%Y-%m-%d</DATE>\n"),
        (2024, "", "LONDON, %B %d, %Y (Wire) - "),
        (2024, "", "[%d-%b-%y 10:15 AM] ann\n"),
        # A report with a list of meetings, and a novel that is set in the future.
        (2024, SENTENCE * 10 + "\n\n", "%d %B %Y\n"),
        (1950, "", "%d %B %Y\n"),
    ],
)
def test_a_file_that_stays_whole_has_a_notice(year, opening, header, write, read):
    result = read(write(f"a {year}.txt", opening + dated_entries(header)))
    assert (result.years, result.says("look like date headers")) == ([year], True)


@pytest.mark.parametrize(
    ("envelope", "written"),
    [
        ("From -123456789", "2002/03/04"),
        ("=" * 73, "Mon, 4 Mar 2002 10:00:00 -0500"),
        ("From a@example.org Mon Mar  4 10:00:00 2002", "Thu, 1 Jan 1970 00:00:00 +0000"),
    ],
)
def test_other_mail_archives_and_encoded_blocks(envelope, written, write, read):
    body = (
        "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA1\n\nthe pier\n"
        "-----BEGIN PGP SIGNATURE-----\n\niQEc\n-----END PGP SIGNATURE-----\n"
        "begin 644 a.gif\nM1TE&.#EA\n`\nend\n"
    )
    result = read(write("a.txt", f"{envelope}\nDate: {written}\nFrom: a@example.org\n\n{body}" * 2))
    assert (result.years, texts(result)) == ([2002] * 2, ["the pier"] * 2)


def test_messages_of_emoji_or_links_are_no_rejections(write, read):
    said = ["the pier", "👍", "https://example.org/a"]
    result = read(write("a.txt", "".join(f"14/03/2001, 10h15 - Ann: {each}\n" for each in said)))
    assert (texts(result), result.years, result.rejections) == (["the pier"], [2001], [])
