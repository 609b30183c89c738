"""find what the game silently gets wrong; exits with 1 if there is any error or warning"""

import argparse
import os
import sys

from .. import Error, ta
from . import families, sources


def add_arguments(parser: argparse.ArgumentParser) -> None:
    sources.add_sources(parser, "a mod or one file; with several layers, findings are about the last", needed=False)
    parser.add_argument("--select", action="append", metavar="RULES", help="only these; also all, default, 'bad-*'")
    parser.add_argument("--ignore", action="append", metavar="RULES", help="not these")
    parser.add_argument("--against", metavar="REV", help="only findings that this git revision does not have")
    parser.add_argument("--format", choices=["full", "concise", "json", "github"], default="full")
    parser.add_argument("--fix", action="store_true", help="show the repairs that have one possible meaning")
    parser.add_argument("--write", action="store_true", help="with --fix: save them")
    parser.add_argument("--explain", metavar="RULE", help="say what a rule finds; 'all' lists every rule")


def run(options: argparse.Namespace) -> int:
    if options.explain:
        return _explain(options.explain, [options.kind] if options.kind else families.NAMES)
    if not options.sources or (options.write and not options.fix):
        raise Error("--write needs --fix" if options.sources else "say which mod to check")
    mod = sources.load(options)
    old = sources.load(options, rev=options.against) if options.against else None
    if options.fix and options.kind != "ta":
        raise Error("no rule for these files has a repair, so there is nothing for --fix to do")
    if options.fix:
        _fix(mod, options)
    found = mod.check(options.select, options.ignore, old)
    sys.stdout.write(found.render(options.format, colour=sys.stdout.isatty() and not os.environ.get("NO_COLOR")))
    return int(found.has_faults)


def _fix(mod: ta.Mod, options: argparse.Namespace) -> None:
    count = mod.fix(options.select, options.ignore)
    # Tools that read the findings must not find a patch among them.
    out = sys.stdout if options.format in ("full", "concise") else sys.stderr
    patch = mod.changes().patch()
    # Saving comes first, because a reader such as `head` can end the command at any print.
    saved = mod.save() if options.write else []
    out.buffer.write(patch)
    out.flush()
    if options.write:
        print(f"repairs: {count}; files saved: {len(saved)}", file=sys.stderr)
    else:
        print(f"repairs: {count}; nothing was written; add --write to save them", file=sys.stderr)
        mod.revert()


def _explain(code: str, kinds: list[str]) -> int:
    rules = [(kind, rule) for kind in kinds for group in families.named(kind).rules().values() for rule in group]
    meant = [(kind, rule) for kind, rule in rules if code in ("all", rule.code)]
    if not meant:
        import difflib

        close = difflib.get_close_matches(code, [rule.code for _, rule in rules], 1)
        raise Error(f"no rule is called '{code}'" + "".join(f". Did you mean '{name}'?" for name in close))
    for kind, rule in meant:
        print(f"{rule.code} ({rule.traits}), for {kind}\n  Finds: {rule.finds}\n  The game: {rule.effect}")
    return 0
