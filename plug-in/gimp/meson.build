plug_in_sources = files(
  'arguments.c',
  'errors.c',
  'main.c',
  'procedures.c',
)
plug_in_deps = [bridge_dep, gimp_dep]

plug_in = executable(
  meson.project_name(),
  plug_in_sources,
  dependencies: plug_in_deps,
  win_subsystem: 'windows',
  install: true,
  install_dir: plug_in_dir,
)
installed_targets += plug_in
