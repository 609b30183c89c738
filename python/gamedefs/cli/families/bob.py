"""The bob family on the command line."""

rules = dict
