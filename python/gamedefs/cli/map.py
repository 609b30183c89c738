"""draw a map with its start positions"""

import argparse

from .. import Error
from . import pictures, sources
from .text import choose


def add_arguments(parser: argparse.ArgumentParser) -> None:
    sources.add_sources(parser, "an .ota file; or a mod, archive or game folder that has maps")
    parser.add_argument("--name", help="which map, if there are several")
    schema = parser.add_mutually_exclusive_group()
    schema.add_argument("--players", type=int, help="the schema for this many (default: the one with most starts)")
    schema.add_argument("--difficulty", choices=["easy", "medium", "hard"], help="the schema of a campaign map")
    parser.add_argument("--palette", help="a .pal or .pcx file for the minimap, if no source has one")
    parser.add_argument("-o", "--output", required=True, help="a .png, .svg or .pdf file")


def run(options: argparse.Namespace) -> None:
    if terrain := next((source for source in options.sources if source.lower().endswith(".tnt")), None):
        raise Error(f"{terrain} holds only the terrain; name the .ota file beside it")
    with sources.loaded(options, only="ta") as mod:
        if not mod.maps:
            raise Error("these files hold no map")
        world = mod.maps[options.name or choose("--name", None, list(mod.maps))]
        pictures.save("map", options.output, world, options.players, options.difficulty, palette=options.palette)
