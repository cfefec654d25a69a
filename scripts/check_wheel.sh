#!/bin/sh
# Builds the wheel, installs it away from the checkout, and runs the main job with it.
set -eu

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$1" -m pip wheel --quiet --no-deps --wheel-dir "$scratch" .
"$1" -m venv "$scratch/venv"
"$scratch/venv/bin/pip" install --quiet "$scratch"/proofsite-*.whl

mkdir "$scratch/project"
cp -R site_data "$scratch/project"
cd "$scratch/project"
PATH="$scratch/venv/bin:$PATH"
proofsite init --ci github
proofsite generate
proofsite check --only sync
proofsite build --strict
NO_MKDOCS_2_WARNING=1 mkdocs build --strict --quiet --site-dir plain
for site in site plain; do
  grep -q 'Its gate is red' "$site/report/plan/s1/1.f2/index.html"
  test -s "$site/report/-/site.css"
  test -s "$site/report/-/explorer.js"
done
echo "The wheel works."
