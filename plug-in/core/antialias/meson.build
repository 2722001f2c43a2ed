core_sources += files(
  'antialias.c',
  'bleed.c',
  'key.c',
  'offset.c',
  'reduce.c',
  'smooth.c',
)
