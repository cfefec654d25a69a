# Checks each merge request, publishes the report on each merge, and freezes it for each tag v*. It needs GitLab 17.9.
# Once: add PROOFSITE_TOKEN as a masked, protected CI/CD variable, scoped to the environment `pages`. It is a
# project access token with the Developer role and the scopes read_api and write_repository. Protect the tags v*.
# For a comment on each merge request, add PROOFSITE_COMMENT_TOKEN, masked but not protected. It is another
# such token, with the Reporter role and the scope api. Whoever can push a branch can read that one.
.proofsite@SUFFIX@:
  image: python:3.11
  variables:
    # proofsite is on no package index. Give the git URL of your copy, and the full hash of a commit in it.
    PROOFSITE_GIT_URL: "@GIT_URL@"
    PROOFSITE_COMMIT: "@COMMIT@"
    PROJECT_FOLDER: "@PROJECT_FOLDER@"  # The folder with proofsite.yml.
    PAGES_BRANCH: "@PAGES_BRANCH@"
    GIT_DEPTH: "0"  # changed-since-proof reads the whole history.
  before_script:
    - pip install "git+${PROOFSITE_GIT_URL:?set it at the top of this file}@${PROOFSITE_COMMIT:?set it too}"
    - cd "./$PROJECT_FOLDER"

# YOUR STEP - produce the per-run data. If all your data is in git, delete this job.
data@SUFFIX@:
  extends: .proofsite@SUFFIX@
  stage: build
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH || $CI_COMMIT_TAG =~ /^v/
  allow_failure: true
  script:
    # Keep `|| true`: failing tests must reach the report, and the receipt takes the exit code there.
    # If you have several commands, give each its own --name.
    - proofsite run -- echo "In place of this echo, put the command that writes your results." || true
  after_script:
    # A failure outside `proofsite run` is a broken run.
    - cd "./$PROJECT_FOLDER"
    - if [ "$CI_JOB_STATUS" != success ]; then proofsite run --name job -- false || true; fi
  artifacts:
    when: always
    expire_in: 1 week
    access: developer
    # From the repository's top: the folders that your step writes to, and .proofsite, which has the receipts.
    paths: ["@FOLDERS@"]

check@SUFFIX@:
  extends: .proofsite@SUFFIX@
  stage: test
  needs: [{job: data@SUFFIX@, optional: true}]
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - |
      published=""
      branch=$(git ls-remote origin "refs/heads/$PAGES_BRANCH")
      if [ -n "$branch" ]; then
        git fetch origin "+refs/heads/$PAGES_BRANCH:refs/remotes/origin/$PAGES_BRANCH"
        published="origin/$PAGES_BRANCH"
        proofsite diff "$published" > "$CI_PROJECT_DIR/proofsite-diff.md"
      else
        echo "No report is published yet, so there is none to compare with." > "$CI_PROJECT_DIR/proofsite-diff.md"
      fi
      proofsite build --offline --site-dir "$CI_PROJECT_DIR/proofsite-site" ${published:+--previous "$published"}
      # Add --only-new after --against to let through the findings that are already published.
      proofsite check ${published:+--against "$published"}
  after_script:
    # Keep one comment with what changed. The job's own token may not comment.
    - |
      [ -z "$PROOFSITE_COMMENT_TOKEN" ] || python3 -I - <<'END'
      import json
      from os import environ as env
      from pathlib import Path
      from urllib.request import Request, urlopen

      def ask(method, path, **fields):
          headers = {"PRIVATE-TOKEN": env["PROOFSITE_COMMENT_TOKEN"], "Content-Type": "application/json"}
          data = json.dumps(fields).encode() if fields else None
          return json.load(urlopen(Request(f"{env['CI_API_V4_URL']}/{path}", data, headers, method=method), timeout=60))

      commit = env.get("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA") or env["CI_COMMIT_SHA"]
      marker, diff = f"<!-- {env['PAGES_BRANCH']} -->", Path("proofsite-diff.md")
      text = (diff.exists() and diff.read_text("utf-8")) or "**The reports could not be compared.** See the job."
      request = f"projects/{env['CI_MERGE_REQUEST_PROJECT_ID']}/merge_requests/{env['CI_MERGE_REQUEST_IID']}"
      bot = ask("GET", "user")["id"]
      method, path, page = "POST", f"{request}/notes", 1
      while found := ask("GET", f"{request}/notes?per_page=100&page={page}"):
          page += 1
          for note in found:
              if note["body"].startswith(marker) and note["author"]["id"] == bot:
                  method, path = "PUT", f"{request}/notes/{note['id']}"
      # The job of an older commit must not replace the newest one's comment.
      if ask("GET", request)["sha"] == commit:
          ask(method, path, body=f"{marker}\n{text}\n\n{env['CI_JOB_NAME']} at {commit}")
      END
  artifacts:
    when: always
    access: developer
    paths: [proofsite-site, proofsite-diff.md]

# It does not wait for a check: a red report is published too.
publish@SUFFIX@:
  extends: .proofsite@SUFFIX@
  stage: deploy
  needs: [{job: data@SUFFIX@, optional: true}]
  resource_group: proofsite-publish@SUFFIX@
  environment:
    name: pages
    action: prepare  # As a deployment, the newest commit's job could be dropped as outdated after a tag's or a retry.
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH || $CI_COMMIT_TAG =~ /^v/
  script:
    - test -n "$PROOFSITE_TOKEN" || { echo "PROOFSITE_TOKEN is not set. Is this branch or tag protected?"; exit 1; }
    - problem="$CI_PROJECT_DIR/proofsite-problem.txt"
    # @IF_DEPLOYS@
    - public="$CI_PROJECT_DIR/proofsite-public" && mkdir "$public"
    # @END_IF@
    # Stop if an internal report would be open to the world.
    - |
      if [ "$(proofsite audience)" != public ]; then
        remedy="Restrict the project and its Pages, or set 'audience: public' in proofsite.yml."
        curl --silent --show-error --fail --header "PRIVATE-TOKEN: $PROOFSITE_TOKEN" "$CI_API_V4_URL/projects/$CI_PROJECT_ID" |
          python3 -I -c 'import json, sys; p = json.load(sys.stdin); sys.exit(p["visibility"] == "public" or p["pages_access_level"] == "public")' ||
          { echo "$remedy"; exit 1; }
        # @IF_DEPLOYS@
        # A server with access control switched off ignores that setting, so also ask as a stranger would.
        answer=$(curl --silent --location --cookie-jar /dev/null --output /dev/null --write-out '%{http_code} %{url_effective}' "$CI_PAGES_URL")
        case "$answer" in
          401* | 403* | */users/sign_in* | */oauth/authorize*) ;;
          404*)
            echo "No report yet." > "$public/index.html"
            echo "An empty page was deployed, to learn who can see it. Run the pipeline again." | tee "$problem"
            exit 0 ;;
          *) echo "$remedy"; exit 1 ;;
        esac
        # @END_IF@
      fi
    - |
      # The runner gives git the job's token, which may not push: by rewriting the plain address, or by a helper.
      # A user name keeps this address from being rewritten, and the empty value drops the runner's helper.
      remote="$CI_SERVER_PROTOCOL://proofsite@${CI_PROJECT_URL#*://}.git"
      export GIT_CONFIG_COUNT=2 GIT_CONFIG_KEY_0=credential.helper GIT_CONFIG_VALUE_0=""
      export GIT_CONFIG_KEY_1="credential.$CI_SERVER_URL.helper" GIT_CONFIG_VALUE_1='!f() { echo "password=$PROOFSITE_TOKEN"; }; f'
      # GitLab deploys only from a job that passed, and the stamp of a commit that could not be reported must go out.
      proofsite publish --remote "$remote" --branch "$PAGES_BRANCH" --from "$CI_DEFAULT_BRANCH" ${CI_COMMIT_TAG:+--release "$CI_COMMIT_TAG"} ||
        echo "The publish failed. See the job $CI_JOB_NAME, and run that one again." > "$problem"
    # @IF_DEPLOYS@
    # The site is the pages branch as it is now, whichever commit this job is for.
    - cd "$CI_PROJECT_DIR"
    - git fetch "$remote" "refs/heads/$PAGES_BRANCH"
    - git archive FETCH_HEAD | tar --extract --directory "$public"
  pages:
    publish: proofsite-public
  # @END_IF@
  artifacts:
    access: developer
    paths: [proofsite-public, proofsite-problem.txt]

published@SUFFIX@:
  image: python:3.11
  stage: .post
  needs: [publish@SUFFIX@]
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH || $CI_COMMIT_TAG =~ /^v/
  script:
    - if [ -f proofsite-problem.txt ]; then cat proofsite-problem.txt; exit 1; fi
