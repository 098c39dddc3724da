#!/bin/sh
# Installs the editors that `npm run test:editors` drives, and does nothing when they are there.
# Needs Debian and micromamba. Prints the folder that holds code-server and Neovim.
set -eu

editors=${PPLINT_EDITORS:-${XDG_CACHE_HOME:-$HOME/.cache}/pplint-editors}

from_conda_forge() {
  [ -e "$editors/$1/installed" ] && return
  rm -rf "${editors:?}/$1"
  micromamba create --quiet --yes --prefix "$editors/$1" --channel conda-forge "$1" >&2
  touch "$editors/$1/installed"
}

from_conda_forge code-server
from_conda_forge nvim

if ! command -v chromium >/dev/null || ! command -v ip >/dev/null; then
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  $sudo apt-get update -qq >&2
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -qq --yes --no-install-recommends \
    chromium iproute2 fonts-dejavu-core >&2
fi

echo "$editors"
