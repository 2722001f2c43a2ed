core_sources += files('bitmap.c', 'enclosure.c')
