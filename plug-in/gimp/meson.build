plug_in_sources = files(
  'appearance.c',
  'apply.c',
  'arguments.c',
  'blend.c',
  'canvas.c',
  'effects.c',
  'errors.c',
  'main.c',
  'masks.c',
  'outline-refusals.c',
  'outlining.c',
  'palette.c',
  'plan-antialias.c',
  'plan-inked.c',
  'plan-outline.c',
  'plan-recolor.c',
  'plan.c',
  'procedures.c',
  'progress.c',
  'refusals.c',
  'scene.c',
  'start.c',
  'transfer.c',
  'write.c',
)
plug_in_deps = [bridge_dep, gimp_dep]
subdir('batch')
subdir('dialogs')

plug_in = executable(
  meson.project_name(),
  plug_in_sources,
  dependencies: plug_in_deps,
  win_subsystem: 'windows',
  install: true,
  install_dir: plug_in_dir,
)
installed_targets += plug_in
