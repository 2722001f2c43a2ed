bridge_needs = [core_dep, gegl_dep, dependency('intl')]

bridge_dep = declare_dependency(
  link_with: static_library(
    'bridge',
    'formats.c',
    'param-table.c',
    'params.c',
    'request.c',
    'threads.c',
    dependencies: bridge_needs,
    gnu_symbol_visibility: 'hidden',
  ),
  dependencies: bridge_needs,
)
