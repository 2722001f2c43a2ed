install_data('../COPYING', install_dir: plug_in_dir)

if host_machine.system() == 'linux'
  install_data('install.sh', 'uninstall.sh', 'installed-files.txt', install_dir: plug_in_dir)
  meson.add_install_script('list-installed.py', plug_in_dir)

  run_target(
    'zip',
    command: [
      find_program('make-zip'),
      meson.project_build_root(),
      get_option('prefix') / plug_in_dir,
      get_option('prefix') / module_dir,
      meson.project_build_root() / '@0@-@1@-linux-@2@.zip'.format(
        meson.project_name(),
        meson.project_version(),
        host_machine.cpu_family(),
      ),
    ],
    depends: installed_targets,
  )
endif
