"""A second resolver, as plain as can be: it searches from the file's folder upwards, as BOB's documentation says."""

import re


def parse(text):
    """[(section, inherits, filter items, {key: value})], for text without faults."""
    rules = []
    for line in filter(None, map(str.strip, text.splitlines())):
        if line.startswith("["):
            rules.append((line.strip("[+]").lower(), line.startswith("[+"), [], {}))
            continue
        key, value = (part.strip() for part in line.split("=", 1))
        if key.lower() == "<files>":
            rules[-1][2][:] = filter(None, map(str.strip, value.split(",")))
        else:
            rules[-1][3][key.lower()] = value
    return rules


def matches(pattern, path, lenient=True):
    pattern, expression = pattern.replace("\\", "/"), ""
    while pattern:
        if lenient and pattern.startswith(".../") and (not expression or expression.endswith(("/", "/)?"))):
            expression, pattern = expression + "(.*/)?", pattern[4:]
        elif pattern.startswith("..."):
            expression, pattern = expression + ".*", pattern[3:]
        else:
            expression, pattern = expression + ("[^/]*" if pattern[0] == "*" else re.escape(pattern[0])), pattern[1:]
    return re.fullmatch(expression, path, re.IGNORECASE) is not None


def passes(items, path, lenient=True):
    included = [matches(item, path, lenient) for item in items if not item.startswith("-")]
    excluded = [matches(item[1:], path, lenient) for item in items if item.startswith("-")]
    return not any(excluded) and (any(included) or not included)


def resolve(texts, path, section, lenient=True):
    """`texts` maps folders to their rules.bob. Returns {key in lower case: value}, or None."""
    parts = path.split("/")

    def upwards():
        for depth in reversed(range(len(parts))):
            for name, inherits, items, values in reversed(parse(texts.get("/".join(parts[:depth]), ""))):
                if name == section.lower() and passes(items, "/".join(parts[depth:]), lenient):
                    yield inherits, values

    def search(candidates):
        for inherits, values in candidates:
            above = search(candidates) or {}
            result = dict(above) if inherits else {}
            for key, value in values.items():
                result.pop(key, None)
                if value != "-" and (value != "+" or key in above):
                    result[key] = above[key] if value == "+" else value
            return result
        return None

    return search(upwards())
