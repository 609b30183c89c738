"""Lets the core's classes be mappings, although they cannot inherit from the abstract ones."""

from abc import ABCMeta


def adopt(native: type, abstract: ABCMeta, *methods: str) -> None:
    """Registers `native` as an `abstract`, and gives it those of its methods."""
    abstract.register(native)
    for name in methods:
        setattr(native, name, getattr(abstract, name))
