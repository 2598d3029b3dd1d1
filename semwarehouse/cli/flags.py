"""The arguments and flags that commands share, or that are too many to stand in a signature."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option


def _flag(metavar: str, help_text: str, *names: str) -> Any:
    return Option(*names, metavar=metavar, help=help_text, show_default=False)


Folder = Annotated[Path, Argument(metavar="DIR", help="The warehouse's folder.")]
Sources = Annotated[list[str], Argument(metavar="SOURCE...", help="Files, folders or globs.")]
Model = Annotated[str | None, _flag("NAME", "The model to use. Default: main.", "--model")]

Text = Annotated[
    list[str] | None, _flag("COL", "The text column; repeat it to join several.", "--text")
]
Date = Annotated[str | None, _flag("COL", "The date column.", "--date")]
Id = Annotated[str | None, _flag("COL", "The id column.", "--id")]
DateFormat = Annotated[
    str | None, _flag("FORMAT", "How dates are written, such as %d/%m/%Y.", "--date-format")
]
Encoding = Annotated[
    str | None, _flag("NAME", "The files' encoding, if it is misread.", "--encoding")
]
Metadata = Annotated[
    Path | None, _flag("FILE", "A table that dates a folder's files.", "--metadata")
]
MaxRejected = Annotated[
    float | None,
    _flag("SHARE", "Stop if more of the rows cannot be used. Default: 0.25.", "--max-rejected"),
]

Since = Annotated[int | None, _flag("YEAR", "The first year to use.", "--since")]
Until = Annotated[int | None, _flag("YEAR", "The last year to use.", "--until")]
Slice = Annotated[
    str | None, _flag("WIDTH", "1y (default), 10y, 6m, or first years: 1900,1950,2000.", "--slice")
]
Split = Annotated[
    list[str] | None,
    _flag("COL", "Compare groups; repeatable. A column named accepted always is.", "--split"),
]
Tokenizer = Annotated[
    str | None,
    _flag("NAME", "words (default), or whitespace for text already tokenized.", "--tokenizer"),
]
Phrases = Annotated[
    list[str] | None,
    _flag(
        "FILE|TEXT",
        "Keep as one token: a file with a phrase a line, or 'neural network'.",
        "--phrases",
    ),
]
Coordinates = Annotated[
    Path | None,
    _flag("FILE", "A table of target, from_word, to_word[, category].", "--coordinates"),
]
RankWords = Annotated[
    int | None, _flag("N", "Rank the N most frequent words. Default: 3000.", "--rank-words")
]
NewModel = Annotated[
    str | None,
    _flag("NAME", "Default: main. Another name adds a model beside the others.", "--model"),
]
AddToModel = Annotated[
    str | None, _flag("NAME", "Add to this model only. Default: all.", "--model")
]

Trainer = Annotated[
    str | None, _flag("NAME", "native (default), gensim or bernoulli.", "--trainer")
]
Align = Annotated[str | None, _flag("METHOD", "least-squares (default) or procrustes.", "--align")]
Seeds = Annotated[str | None, _flag("LIST", "Default: 0,7,13,73, or 0 for bernoulli.", "--seeds")]
Architecture = Annotated[
    str | None, _flag("NAME", "cbow (default) or skip-gram.", "--architecture")
]
Dimensions = Annotated[int | None, _flag("N", "The length of a vector.", "--dimensions")]
Window = Annotated[int | None, _flag("N", "Context words on each side.", "--window")]
Epochs = Annotated[int | None, _flag("N", "Passes over the text.", "--epochs")]
Negatives = Annotated[int | None, _flag("N", "Negative samples for each token.", "--negatives")]
MinCount = Annotated[
    int | None, _flag("N", "Occurrences a word needs for a vector.", "--min-count")
]
Sample = Annotated[
    float | None, _flag("SHARE", "Thin out words more frequent than this.", "--sample")
]
Smoothness = Annotated[
    float | None, _flag("X", "How tightly bernoulli ties its slices.", "--lambda", "--smoothness")
]

Jobs = Annotated[int | None, _flag("N", "Tasks at once. Default: all cores.", "--jobs")]
Executor = Annotated[str | None, _flag("NAME", "local (default) or ray.", "--executor")]
RayAddress = Annotated[
    str | None, _flag("HOST:PORT", "A Ray cluster whose nodes share the folder.", "--ray-address")
]
Quiet = Annotated[bool, Option("--quiet", help="Show no progress.")]
