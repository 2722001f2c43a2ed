install_data(
  'blocked.preset',
  'classic.preset',
  'glass.preset',
  'pixel-art.preset',
  'selected.preset',
  'soft-glow.preset',
  'sticker.preset',
  install_dir: plug_in_dir / 'presets',
)
