# The plug-in and the module share one translation, which each installs under its own domain.
foreach domain, folder : locale_dirs
  installed_targets += import('i18n').gettext(domain, install_dir: folder)[0]
endforeach
