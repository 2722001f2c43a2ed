#!/bin/sh
# Usage: sh uninstall.sh [PROFILE]
# Removes Sprite Outline. Saved presets, settings and any files of your own stay.
exec sh "$(dirname -- "$0")/install.sh" --remove "$@"
