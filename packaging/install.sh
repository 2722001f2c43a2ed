#!/bin/sh
# Usage: sh install.sh [--remove] [PROFILE]
# Installs Sprite Outline for the current user, or removes it. Only its own files are touched.
set -eu

die() {
  printf '%s\n' "$*" >&2
  exit 1
}

# The profile that this folder lies in, or else the one that GIMP would use.
find_profile() {
  above=$(dirname "$(dirname "$here")")
  if [ -f "$above/pluginrc" ] || [ -f "$above/gimprc" ]; then
    profile=$above
  elif [ -n "${GIMP3_DIRECTORY:-}" ]; then
    case $GIMP3_DIRECTORY in
      /*) profile=$GIMP3_DIRECTORY ;;
      *) profile=$HOME/$GIMP3_DIRECTORY ;;
    esac
  else
    profiles=${XDG_CONFIG_HOME:-$HOME/.config}/GIMP
    profile=$profiles/3.0
    for newer in "$profiles"/3.[2468] "$profiles"/3.[1-9][02468]; do
      if [ -d "$newer" ]; then profile=$newer; fi
    done
  fi
}

listed_files() { sed '/^#/d' "$1/installed-files.txt"; }

remove_module() {
  rm -f "$modules/sprite-outline-gegl.so" "$modules/sprite-outline-gegl.dylib"
  rm -rf "$modules/sprite-outline-locale"
}

remove_plug_in() {
  [ -f "$target/installed-files.txt" ] || return 0
  listed_files "$target" | while IFS= read -r file; do
    rm -f "$target/$file"
    # Takes the folders that this leaves empty.
    (cd "$target" && rmdir -p "$(dirname "$file")" 2>/dev/null) || true
  done
  rmdir "$target" 2>/dev/null || true
}

copy_plug_in() {
  listed_files "$here" | while IFS= read -r file; do
    mkdir -p "$(dirname "$target/$file")"
    # Removing first spares a running GIMP, which has the old file open.
    rm -f "$target/$file"
    cp -p "$here/$file" "$target/$file"
  done
}

install_all() {
  [ -f "$here/installed-files.txt" ] || die "Unpack the whole zip, and run its install.sh."
  listed_files "$here" | while IFS= read -r file; do
    [ -f "$here/$file" ] || die "$file is missing. Unpack the whole zip again."
  done

  mkdir -p "$target"
  if [ "$here" != "$(cd "$target" && pwd -P)" ]; then
    remove_plug_in
    copy_plug_in
  fi
  # Some unpackers drop the permissions.
  chmod +x "$target/sprite-outline" "$target/outline-folder"
  printf 'Installed the plug-in in %s\n' "$target"

  if [ -d "$here/gegl-0.4" ]; then
    remove_module
    mkdir -p "$modules"
    cp -R "$here/gegl-0.4/." "$modules"
    printf 'Installed the module for live effects in %s\n' "$modules"
  fi
  echo "Restart GIMP, and look for Filters > Decor > Sprite Outline."
}

remove_all() {
  [ -f "$target/installed-files.txt" ] ||
    die "Sprite Outline is not installed in $profile. Name the profile that has it."
  remove_module
  remove_plug_in
  printf 'Removed Sprite Outline from %s\n' "$profile"
  if [ -d "$target" ]; then printf 'Your own files are still in %s\n' "$target"; fi
}

unset CDPATH
here=$(cd -- "$(dirname -- "$0")" && pwd -P)
action=install_all
if [ "${1:-}" = --remove ]; then
  action=remove_all
  shift
fi

case ${1:-} in
  '') find_profile ;;
  -*) die "Usage: sh install.sh [--remove] [PROFILE]" ;;
  *) profile=$1 ;;
esac
target=$profile/plug-ins/sprite-outline
modules=${XDG_DATA_HOME:-$HOME/.local/share}/gegl-0.4/plug-ins

$action
