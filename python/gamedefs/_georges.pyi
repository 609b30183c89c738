"""The part of `_core` that `gamedefs.georges` exports."""
