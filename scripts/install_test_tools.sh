#!/bin/sh
# Installs the programs that the tests run, if they are missing. The argument is the virtual environment's bin folder.
set -eu

has() { command -v "$1" > /dev/null; }

as_root=""
[ "$(id -u)" = 0 ] || as_root=sudo

debian_install() {
  has apt-get && $as_root apt-get update -qq && $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
}

for program in git curl; do
  has "$program" || debian_install "$program" || { echo "The tests need $program. Please install it." >&2; exit 1; }
done

# Ubuntu's package is only a wrapper for a snap, so there and on other systems Playwright fetches its own.
if ! has chromium && ! has chromium-browser; then
  { grep -qs '^ID=debian' /etc/os-release && debian_install chromium; } || "$1/playwright" install --with-deps chromium
fi

# TechDocs pins older versions of Material and Markdown, so it lives apart, and only its own builds use them.
techdocs="$1/../techdocs"
[ -d "$techdocs/techdocs_core" ] || "$1/pip" install --quiet --no-warn-conflicts --upgrade --target "$techdocs" mkdocs-techdocs-core==1.7.1
