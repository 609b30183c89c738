"""The georges family on the command line."""

rules = dict
