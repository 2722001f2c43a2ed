operations = shared_module(
  'sprite-outline-gegl',
  'module.c',
  name_prefix: '',
  dependencies: [bridge_dep, dependency('dl', required: false)],
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: module_dir,
)
installed_targets += operations
