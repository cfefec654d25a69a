# Checks each pull request, publishes the report on each merge, and freezes it for each tag v*.
# Once: under Settings > Pages, set the source to "GitHub Actions" and the visibility to private.
# Under Settings > Environments > github-pages, allow the tags v* too.
name: proofsite@SUFFIX@

on:
  pull_request:
  merge_group:
  push:
    branches: ["@BRANCH@"]  # Your default branch.
    tags: ["v*"]
  workflow_dispatch:

permissions: {}

defaults:
  run:
    shell: bash
    working-directory: "@PROJECT_FOLDER@"  # The folder with proofsite.yml.

env:
  # proofsite is on no package index. Give the git URL of your copy, and the full hash of a commit in it.
  PROOFSITE_GIT_URL: "@GIT_URL@"
  PROOFSITE_COMMIT: "@COMMIT@"
  PAGES_BRANCH: "@PAGES_BRANCH@"

jobs:
  # Your own tests run here, with no right to write.
  data:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    outputs:
      # A re-run keeps the artifacts of earlier attempts, so each name has its attempt.
      attempt: ${{ github.run_attempt }}
    steps:
      - uses: actions/checkout@v7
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
        working-directory: .
        run: |
          # From the repository's top: the folders that your step writes to, and .proofsite, which has the receipts.
          folders=(@FOLDERS_IN_SHELL@)
          tar --create --ignore-failed-read --file "$RUNNER_TEMP/data.tar" --files-from /dev/null -- "${folders[@]}"
      - uses: actions/upload-artifact@v7
        with:
          name: proofsite-data-${{ github.run_attempt }}
          path: ${{ runner.temp }}/data.tar
          retention-days: 7

  check:
    name: check@SUFFIX@
    if: (github.event_name == 'pull_request' || github.event_name == 'merge_group') && !cancelled()
    needs: data
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write  # To comment.
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0  # Brings the pages branch, and the history that changed-since-proof reads.
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - name: Install proofsite
        run: pip install "git+${PROOFSITE_GIT_URL:?set it at the top of this file}@${PROOFSITE_COMMIT:?set it too}"
      - uses: actions/download-artifact@v8
        with:
          name: proofsite-data-${{ needs.data.outputs.attempt }}
          path: ${{ runner.temp }}
      - name: Unpack the data, and find the published report
        id: unpack
        run: |
          tar --extract --file "$RUNNER_TEMP/data.tar" --directory "$GITHUB_WORKSPACE"
          if git rev-parse --verify --quiet "origin/$PAGES_BRANCH"; then
            echo "PUBLISHED=origin/$PAGES_BRANCH" >> "$GITHUB_ENV"
          else
            echo "No report is published yet, so there is none to compare with." > "$RUNNER_TEMP/diff.md"
          fi
      - name: Check
        # Add --only-new after --against to let through the findings that are already published.
        run: proofsite check --format github ${PUBLISHED:+--against "$PUBLISHED"}
      - name: Show what changed
        if: env.PUBLISHED && !cancelled()
        run: proofsite diff "$PUBLISHED" | tee "$RUNNER_TEMP/diff.md" >> "$GITHUB_STEP_SUMMARY"
      - name: Build the offline site
        id: offline
        if: steps.unpack.outcome == 'success' && !cancelled()
        run: proofsite build --offline --site-dir "$RUNNER_TEMP/site" ${PUBLISHED:+--previous "$PUBLISHED"}
      - uses: actions/upload-artifact@v7
        if: steps.offline.outcome == 'success' && !cancelled()
        with:
          name: proofsite-site-${{ github.run_attempt }}
          path: ${{ runner.temp }}/site
      - name: Keep one comment with what changed
        if: github.event_name == 'pull_request' && !cancelled()
        continue-on-error: true
        env:
          TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
          COMMIT: ${{ github.event.pull_request.head.sha }}
        shell: python
        run: |
          import json
          from os import environ as env
          from pathlib import Path
          from urllib.error import HTTPError
          from urllib.request import Request, urlopen

          def ask(method, path, **fields):
              url = f"{env['GITHUB_API_URL']}/repos/{env['GITHUB_REPOSITORY']}/{path}"
              headers = {"Authorization": f"Bearer {env['TOKEN']}", "Content-Type": "application/json"}
              data = json.dumps(fields).encode() if fields else None
              return json.load(urlopen(Request(url, data, headers, method=method), timeout=60))

          marker, diff = f"<!-- {env['PAGES_BRANCH']} -->", Path(env["RUNNER_TEMP"], "diff.md")
          text = (diff.exists() and diff.read_text("utf-8")) or "**The reports could not be compared.** See the job."
          body = f"{marker}\n{text}\n\n{env['GITHUB_WORKFLOW']} at {env['COMMIT']}"
          comments = f"issues/{env['NUMBER']}/comments"
          method, path, page = "POST", comments, 1
          while found := ask("GET", f"{comments}?per_page=100&page={page}"):
              page += 1
              for comment in found:
                  if comment["body"].startswith(marker) and comment["user"]["login"] == "github-actions[bot]":
                      method, path = "PATCH", f"issues/comments/{comment['id']}"
          try:
              # The run of an older commit must not replace the newest one's comment.
              if ask("GET", f"pulls/{env['NUMBER']}")["head"]["sha"] == env["COMMIT"]:
                  ask(method, path, body=body)
          except HTTPError as error:
              if error.code != 403:
                  raise
              print("::notice::The token may not comment, as for a fork. The changes are in the job's summary.")

  # It does not wait for a check: a red report is published too.
  publish:
    if: >-
      (github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
      || startsWith(github.ref, 'refs/tags/v')) && !cancelled()
    needs: data
    runs-on: ubuntu-latest
    concurrency:
      group: proofsite-publish@SUFFIX@
      queue: max  # Otherwise a job that waits is cancelled by the next, even by the re-run of an old one.
    permissions:
      contents: write  # To push the pages branch, which holds the history.
      pages: read  # To ask who can see the pages.
    outputs:
      audience: ${{ steps.audience.outcome }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - name: Install proofsite
        run: pip install "git+${PROOFSITE_GIT_URL:?set it at the top of this file}@${PROOFSITE_COMMIT:?set it too}"
      - name: Stop if an internal report would be open to the world
        id: audience
        env:
          TOKEN: ${{ github.token }}
        run: |
          if [ "$(proofsite audience)" = public ]; then exit 0; fi
          ask() {
            curl --silent --show-error --fail --header "Authorization: Bearer $TOKEN" "$GITHUB_API_URL/repos/$1" |
              python -I -c 'import json, sys; print(json.load(sys.stdin)[sys.argv[1]])' "$2"
          }
          if [ "$(ask "$GITHUB_REPOSITORY" private)" != True ] || [ "$(ask "$GITHUB_REPOSITORY/pages" public)" != False ]; then
            echo "::error::Make the repository and its Pages private, or set 'audience: public' in proofsite.yml."
            exit 1
          fi
      - uses: actions/download-artifact@v8
        continue-on-error: true  # With no data, publish marks the site as out of date.
        with:
          name: proofsite-data-${{ needs.data.outputs.attempt }}
          path: ${{ runner.temp }}
      - name: Publish
        env:
          DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
          RELEASE: ${{ github.ref_type == 'tag' && github.ref_name || '' }}
        run: |
          if [ -f "$RUNNER_TEMP/data.tar" ]; then tar --extract --file "$RUNNER_TEMP/data.tar" --directory "$GITHUB_WORKSPACE"; fi
          proofsite publish --branch "$PAGES_BRANCH" --from "$DEFAULT_BRANCH" ${RELEASE:+--release "$RELEASE"}
  # @IF_DEPLOYS@

  # A push with the workflow's token starts no Pages build, so this deploys the pages branch as it is now.
  # It runs after a failed publish too: the stamp of a commit that could not be reported must go out.
  deploy:
    if: needs.publish.outputs.audience == 'success' && !cancelled()
    needs: publish
    runs-on: ubuntu-latest
    concurrency:
      group: proofsite-deploy
      queue: max
    permissions:
      contents: read
      pages: write
      id-token: write  # Pages asks where a deployment comes from.
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.url }}
    steps:
      - uses: actions/checkout@v7
        id: pages
        with:
          ref: ${{ env.PAGES_BRANCH }}
          persist-credentials: false
      - uses: actions/upload-pages-artifact@v5
        id: upload
        with:
          name: github-pages-${{ github.run_attempt }}
          path: .
          include-hidden-files: true
      - name: Deploy
        # Pages keeps the old site if it has seen the version before, and actions/deploy-pages gives the source's
        # commit as that. A re-run or a tag would change nothing, so this gives the commit of the pages branch.
        id: deploy
        env:
          TOKEN: ${{ github.token }}
          ARTIFACT: ${{ steps.upload.outputs.artifact_id }}
          VERSION: ${{ steps.pages.outputs.commit }}
        working-directory: .
        shell: python
        run: |
          import json, sys, time
          from contextlib import suppress
          from os import environ as env
          from pathlib import Path
          from urllib.request import Request, urlopen

          def ask(method, url, token=env["TOKEN"], **fields):
              headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
              data = json.dumps(fields).encode() if fields else None
              return json.loads(urlopen(Request(url, data, headers, method=method), timeout=60).read() or "{}")

          origin = ask("GET", env["ACTIONS_ID_TOKEN_REQUEST_URL"], env["ACTIONS_ID_TOKEN_REQUEST_TOKEN"])["value"]
          url = f"{env['GITHUB_API_URL']}/repos/{env['GITHUB_REPOSITORY']}/pages/deployments"
          made = ask("POST", url, artifact_id=int(env["ARTIFACT"]), pages_build_version=env["VERSION"], oidc_token=origin)
          Path(env["GITHUB_OUTPUT"]).write_text(f"url={made['page_url']}\n")
          for seconds in range(1, 35):  # Ten minutes in all.
              time.sleep(seconds)
              with suppress(OSError):
                  status = ask("GET", f"{url}/{env['VERSION']}")["status"]
                  if status == "succeed":
                      sys.exit()
                  if status.endswith(("failed", "cancelled", "lost")):
                      sys.exit(f"Pages answered {status}. Run this job again.")
          ask("POST", f"{url}/{env['VERSION']}/cancel")
          sys.exit("Pages did not finish in time. Run this job again.")
  # @END_IF@
