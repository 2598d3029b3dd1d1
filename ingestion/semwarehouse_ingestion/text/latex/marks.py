"""Control characters that carry structure from one pass to the next. None reaches the prose."""

GAP = "\x00"  # where a formula, citation or reference stood; punctuation closes up around it
NOTE_START = "\x01"
NOTE_END = "\x02"
LEFT_BRACE = "\x03"  # a printed brace, as opposed to one that groups
RIGHT_BRACE = "\x04"
PARAMETER = "\x05"  # followed by a digit, in a macro's rendered body
COMMENT = "\x06"  # ends a command's name, as the comment did, without splitting a word
LINE_BREAK = "\x07"  # the second backslash of \\, so that every backslash starts a command
ABSTRACT = "\x08"  # where an abstract starts, if no heading came before it

ALL = "".join(map(chr, range(9)))

PARAGRAPH = "\n\n"
BLANK = "~"  # a space that does not make a blank line of the line it stands on
