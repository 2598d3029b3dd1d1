"""The options that say how text becomes tokens, checked."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from semwarehouse.building.spellings import read_spellings
from semwarehouse.options import TextOptions, checked, many, settings_of
from semwarehouse_ingestion import readers
from semwarehouse_ingestion.analyses.phrases.plan import AUTO
from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.optional import require_gensim
from semwarehouse_ingestion.text.languages import language_of
from semwarehouse_ingestion.text.pieces import UNSPACED, require_segmenter
from semwarehouse_ingestion.text.tokens import fold_all

# A folder or a suffix, which u.s. and 9/11 do not have.
FILE_NAME = re.compile(r"^[.~]*[/\\]|[^\W\d]{2}[/\\]|\.[A-Za-z]{2,7}$")


def text_settings(options: Mapping[str, Any]) -> TextSettings:
    given = checked(TextOptions, {name: options.get(name) for name in settings_of(TextOptions)})
    settings = TextSettings(
        tokenizer=given["tokenizer"],
        language=None if given["language"] is None else _language(given["language"]),
    )
    is_segmented = settings.tokenizer == "words" and language_of(settings.language).is_segmented
    if is_segmented:
        require_segmenter()
    if given["spellings"] is not None:
        settings = replace(settings, spellings=read_spellings(given["spellings"], settings))
    settings = replace(settings, lemmatize=given["lemmatize"])
    # A single word is a token already, unless the segmenter would cut it.
    phrases = {
        token
        for token in fold_all(_typed_phrases(given["phrases"]), settings)
        if "_" in token or (is_segmented and UNSPACED.search(token))
    }
    return replace(settings, phrases=tuple(sorted(phrases)))


def _language(given: Any) -> str:
    import langcodes

    if isinstance(given, str) and langcodes.tag_is_valid(given):
        tag = langcodes.standardize_tag(given)
        if langcodes.Language.get(tag).language is not None:
            return tag
    raise SemwarehouseError(f"--language takes a BCP 47 code such as fr or pt-BR, not {given!r}.")


def _typed_phrases(given: Any) -> list[str]:
    """Each item is a file of phrases, phrases joined by commas, or auto, which `build` expands."""
    typed = []
    for item in many(given):
        if item == AUTO:
            require_gensim("--phrases auto")
            continue
        # A plain word, as no phrase, is a misspelt file name too.
        is_phrases = isinstance(item, str) and ("," in item or not FILE_NAME.search(item))
        is_phrases = is_phrases and not re.fullmatch("[A-Za-z]*", item)
        if is_phrases and not os.path.isfile(item):  # noqa: PTH113 - Path raises on long text
            typed += re.split("[,，、]", item)
        else:
            typed += readers.read_phrases(item)
    return typed
