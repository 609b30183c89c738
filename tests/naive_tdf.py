"""A slow, plain reader of both dialects, against which the real parser is checked.

A tree is a list of (name, value) pairs in file order, where a value is text or another tree.
"""

import codecs
import re

# Windows gives the five bytes that its code page leaves undefined the control characters of the same number.
LETTERS = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))
LOWER = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz")
BLANKS = " \t\r\n"

TA_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/|/\*.*(?=.\Z)|/\*\Z", re.S)
TA_GAP = re.compile(r"[ \t\r\n]*")
TA_HEADER = re.compile(r"\[([^\]]*)\][ \t\r\n]*\{")
TA_FIELD = re.compile(r"([^=]*)=([^;]*);")
SPRING_GAP = re.compile(r"(?:\s|//[^\n]*|/\*.*?\*/)*+", re.S | re.A)
SPRING_HEADER = re.compile(r"\[([^\]]+)\]" + SPRING_GAP.pattern + r"\{", re.S | re.A)
SPRING_FIELD = re.compile(r'([^\s=]+)[ \t]*=[ \t]*(?:"([^"\n]*)"[ \t]*|([^;\n]*));+', re.A)


class Rejected(Exception):
    """The game would not read this text."""


def parse(data, dialect="ta"):
    """Reads Windows-1252 bytes that have no byte-order mark and no final Ctrl-Z."""
    text = codecs.charmap_decode(data, "strict", LETTERS)[0]
    is_ta = dialect == "ta"
    if is_ta:
        text = TA_COMMENT.sub(lambda comment: " " * len(comment[0]), text.partition("\0")[0])
    gap, header, field = (TA_GAP, TA_HEADER, TA_FIELD) if is_ta else (SPRING_GAP, SPRING_HEADER, SPRING_FIELD)
    trimmed = BLANKS if is_ta else ""
    stack, at = [[]], 0
    while (at := gap.match(text, at).end()) < len(text):
        if text[at] == "}":
            if len(stack) == 1:
                if is_ta:
                    break
                raise Rejected(at)
            stack.pop()
            at += 1
            continue
        match = (header if text[at] == "[" else field).match(text, at)
        if not match:
            raise Rejected(at)
        value = [] if text[at] == "[" else match[match.lastindex].strip(trimmed)
        stack[-1].append((match[1].strip(trimmed), value))
        if text[at] == "[":
            stack.append(value)
        at = match.end()
    if len(stack) > 1:
        raise Rejected(at)
    return stack[0]


def as_dict(tree, dialect="ta"):
    """What look-ups see. In TA a field hides a section, and the first section the later ones."""
    seen = {}
    for name, value in tree:
        if isinstance(value, str):
            seen[name.translate(LOWER)] = value
        elif dialect == "spring" or name.translate(LOWER) not in seen:
            seen[name.translate(LOWER)] = as_dict(value, dialect)
    return seen


def outline(tree):
    """The fields, then the sections, with every repeat."""
    fields = [(name, value) for name, value in tree if isinstance(value, str)]
    return fields, [(name, outline(value)) for name, value in tree if not isinstance(value, str)]


def outline_of(section):
    """The same for a section from the real parser."""
    return section.fields, [(child.name, outline_of(child)) for child in section.sections]
