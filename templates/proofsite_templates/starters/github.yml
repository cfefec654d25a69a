# Checks each pull request, and publishes the report on each merge.
# Once: under Settings > Pages, set the source to "GitHub Actions" and the visibility to private.
name: proofsite

on:
  pull_request:
  push:
    branches: ["@BRANCH@"]  # Your default branch.
  workflow_dispatch:

permissions: {}

defaults:
  run:
    shell: bash

env:
  # proofsite is on no package index. Give the git URL of your copy, and the full hash of a commit in it.
  PROOFSITE_GIT_URL: "@GIT_URL@"
  PROOFSITE_COMMIT: "@COMMIT@"
  PAGES_BRANCH: proofsite-pages

jobs:
  # Your own tests run here, with no right to write.
  data:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Stop if anyone could download an internal report's data
        if: ${{ !github.event.repository.private }}
        run: |
          if ! grep --quiet --extended-regexp "^audience: *[\"']?public" proofsite.yml; then
            echo "::error::Make the repository private, or set 'audience: public' in proofsite.yml."
            exit 1
          fi
      - name: Install proofsite
        # pipx keeps it apart from whatever your tests install. If you use pytest, it needs the plugin for tags and for
        # tests that did not run: in your step, `pip install --no-deps` the same address where pytest is installed.
        run: pipx install "git+${PROOFSITE_GIT_URL:?set it at the top of this file}@${PROOFSITE_COMMIT:?set it too}"
      - name: YOUR STEP - produce the per-run data
        # If all your data is in git, delete the command. If you have several, give each its own --name.
        # Keep `|| true`: failing tests must reach the report, and the receipt takes the exit code there.
        id: tests
        continue-on-error: true
        run: |
          proofsite run -- echo "In place of this echo, put the command that writes your results." || true
      - name: Report a failure outside proofsite run as a broken run
        if: steps.tests.outcome == 'failure'
        run: proofsite run --name job -- false || true
      - name: Pack the data
        run: |
          # List the folders that your step writes to, and .proofsite, which has the receipts.
          folders=(@FOLDERS_IN_SHELL@)
          tar --create --ignore-failed-read --file "$RUNNER_TEMP/data.tar" "${folders[@]}"
      - uses: actions/upload-artifact@v4
        with:
          name: proofsite-data
          path: ${{ runner.temp }}/data.tar
          retention-days: 1

  check:
    if: github.event_name == 'pull_request' && !cancelled()
    needs: data
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0  # Brings the pages branch, and the history that changed-since-proof reads.
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install proofsite
        run: pip install "git+${PROOFSITE_GIT_URL:?set it at the top of this file}@${PROOFSITE_COMMIT:?set it too}"
      - uses: actions/download-artifact@v4
        with:
          name: proofsite-data
          path: ${{ runner.temp }}
      - name: Unpack the data, and find the published report
        run: |
          tar --extract --file "$RUNNER_TEMP/data.tar"
          if git rev-parse --verify --quiet "origin/$PAGES_BRANCH"; then
            echo "PUBLISHED=origin/$PAGES_BRANCH" >> "$GITHUB_ENV"
          fi
      - name: Check
        # Add --only-new after --against to let through the findings that are already published.
        run: proofsite check --format github ${PUBLISHED:+--against "$PUBLISHED"}
      - name: Show what changed
        if: env.PUBLISHED && !cancelled()
        run: proofsite diff "$PUBLISHED" >> "$GITHUB_STEP_SUMMARY"
      - name: Build the offline site
        id: offline
        if: ${{ !cancelled() }}
        run: proofsite build --offline --site-dir "$RUNNER_TEMP/site" ${PUBLISHED:+--previous "$PUBLISHED"}
      - uses: actions/upload-artifact@v4
        if: steps.offline.outcome == 'success' && !cancelled()
        with:
          name: proofsite-site
          path: ${{ runner.temp }}/site

  # It does not wait for a check: a red report is published too.
  publish:
    if: github.event_name != 'pull_request' && github.ref_name == github.event.repository.default_branch && !cancelled()
    needs: data
    runs-on: ubuntu-latest
    concurrency:
      group: proofsite-publish
      cancel-in-progress: false
    permissions:
      contents: write  # To push the pages branch, which holds the history.
      pages: write  # To ask who can see the pages, and to deploy them.
      id-token: write  # actions/deploy-pages needs it.
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install proofsite
        run: pip install "git+${PROOFSITE_GIT_URL:?set it at the top of this file}@${PROOFSITE_COMMIT:?set it too}"
      - name: Stop if an internal report would be open to the world
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          if [ "$(proofsite audience)" = public ]; then exit 0; fi
          private_repository=$(gh api "repos/$GITHUB_REPOSITORY" --jq .private)
          public_pages=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .public) || public_pages=unknown
          if [ "$private_repository" != true ] || [ "$public_pages" != false ]; then
            echo "::error::Make the repository and its Pages private, or set 'audience: public' in proofsite.yml."
            exit 1
          fi
      - uses: actions/download-artifact@v4
        continue-on-error: true  # With no data, publish marks the site as out of date.
        with:
          name: proofsite-data
          path: ${{ runner.temp }}
      - name: Publish
        id: publish
        run: |
          if [ -f "$RUNNER_TEMP/data.tar" ]; then tar --extract --file "$RUNNER_TEMP/data.tar"; fi
          proofsite publish --branch "$PAGES_BRANCH"
      # A push with the workflow's token starts no Pages build, so the branch is deployed from here.
      # That includes the stamp of a commit that could not be reported.
      - name: Unpack the pages branch
        id: unpack
        if: steps.publish.outcome != 'skipped' && !cancelled()
        run: |
          git fetch origin "$PAGES_BRANCH"
          mkdir "$RUNNER_TEMP/pages"
          git archive FETCH_HEAD | tar --extract --directory "$RUNNER_TEMP/pages"
      - uses: actions/upload-pages-artifact@v3
        id: upload
        if: steps.unpack.outcome == 'success' && !cancelled()
        with:
          path: ${{ runner.temp }}/pages
      - uses: actions/deploy-pages@v4
        id: deploy
        if: steps.upload.outcome == 'success' && !cancelled()
