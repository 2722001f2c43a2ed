core_tests += [
  files('test-enclosure.c', 'scenes.c'),
]
