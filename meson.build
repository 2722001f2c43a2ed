project(
  'sprite-outline',
  'c',
  version: '1.0.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.1',
  default_options: ['c_std=c11', 'warning_level=2', 'optimization=3', 'debug=true'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-Wformat=2',
  '-Wno-format-nonliteral',
  '-Wmissing-prototypes',
  '-Wshadow',
  '-Wvla',
  '-Wno-missing-field-initializers',
  language: 'c',
)

subdir('plug-in/core')
subdir('tests/core')
