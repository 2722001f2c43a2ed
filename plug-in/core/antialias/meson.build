core_sources += files(
  'antialias.c',
  'arc.c',
  'bleed.c',
  'key.c',
  'offset.c',
  'reduce.c',
  'runs.c',
  'smooth.c',
  'staircase.c',
  'trace.c',
)
