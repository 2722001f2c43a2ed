core_sources += files(
  'bitmap.c',
  'deck.c',
  'enclosure.c',
  'flood.c',
  'mouth.c',
  'neck.c',
  'shore.c',
  'wall.c',
)
