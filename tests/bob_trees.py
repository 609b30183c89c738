"""Small trees for the tests."""

import gamedefs as gd


def write(folder, rules, files=()):
    """`rules` maps folders to the text or bytes of their rules.bob."""
    contents = {f"{home}/rules.bob".lstrip("/"): text for home, text in rules.items()} | dict.fromkeys(files, "")
    for path, content in contents.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def load(folder, rules, files=()):
    return gd.bob.load(write(folder, {"": rules} if isinstance(rules, str | bytes) else rules, files))


def rules_on_disk(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("rules.bob")}


def places(rules):
    return [f"{rule.file}:{rule.line}" for rule in rules]


# Each way in which one rule can bear on another.
GARDEN = {
    "": "[Plant]\n\tSize = 1\n\tSoil = clay\n\tLeaf = green\n"
    "[Plant]\n\t<Files> = ...tree_*\n\tSize = 8\n"
    "[+Plant]\n\t<Files> = ..._red.*\n\tLeaf = red\n"
    "[Water]\n\t<Files> = -*.dry\n\tLitres = -2\n",
    "beds": "[+plant]\n\t<FILES> = *.seed, -wild_*\n\tsoil=loam\n"
    "[Plant]\n\t<Files> = vine*\n\tSoil = +\n\tClimbs = true\n"
    "[+Plant]\n\t<Files> = pots/...\n\tLeaf = -\n\tSoil =\n"
    "[+Plants]\n\tSize = 5\n",
    "beds/pots": "[Plant]\n\t<Files> = herb*\n\tLeaf = +\n\tSize = +\n\tShelf = top\\\n\tNote = a\n\tNote = b=c ; d\n",
    "shed": "[Plant]",
}
GARDEN_FILES = ["beds/bean.seed", "beds/pots/herb.seed", "beds/vine.seed", "moss.seed", "shed/rake.dry", "straw.dry"]
