- id: gamedefs-check
  name: gamedefs check
  description: Find what the game would silently get wrong in a mod's definition files.
  entry: gamedefs check
  args: [.]
  language: python
  files: (?i)(\.(fbi|tdf|ota|tnt)|armor\.txt)$
  # A reference can break in a file that was not touched, so the whole mod is checked.
  pass_filenames: false
