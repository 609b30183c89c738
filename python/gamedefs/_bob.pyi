"""The part of `_core` that `gamedefs.bob` exports."""
