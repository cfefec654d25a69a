# Checks each merge request, and publishes the report on each merge.
# Once: add PROOFSITE_TOKEN as a masked, protected CI/CD variable, scoped to the environment `pages`. It is a
# project access token with the Developer role and the scopes read_api and write_repository.
variables:
  # proofsite is on no package index. Give the git URL of your copy, and the full hash of a commit in it.
  PROOFSITE_GIT_URL: "@GIT_URL@"
  PROOFSITE_COMMIT: "@COMMIT@"
  PAGES_BRANCH: proofsite-pages
  GIT_DEPTH: "0"  # changed-since-proof reads the whole history.

workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH

default:
  image: python:3.11

.proofsite:
  before_script:
    - pip install "git+${PROOFSITE_GIT_URL:?set it at the top of this file}@${PROOFSITE_COMMIT:?set it too}"

# YOUR STEP - produce the per-run data. If all your data is in git, delete this job.
data:
  extends: .proofsite
  stage: build
  allow_failure: true
  script:
    # Keep `|| true`: failing tests must reach the report, and the receipt takes the exit code there.
    # If you have several commands, give each its own --name.
    - proofsite run -- echo "In place of this echo, put the command that writes your results." || true
  after_script:
    # A failure outside `proofsite run` is a broken run.
    - if [ "$CI_JOB_STATUS" != success ]; then proofsite run --name job -- false || true; fi
  artifacts:
    when: always
    expire_in: 1 day
    access: developer
    paths: ["@FOLDERS@"]  # The folders that your step writes to, and the one with the receipts.

check:
  extends: .proofsite
  stage: test
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - |
      published=""
      branch=$(git ls-remote origin "refs/heads/$PAGES_BRANCH")
      if [ -n "$branch" ]; then
        git fetch origin "+refs/heads/$PAGES_BRANCH:refs/remotes/origin/$PAGES_BRANCH"
        published="origin/$PAGES_BRANCH"
        proofsite diff "$published" > proofsite-diff.md
      fi
      proofsite build --offline --site-dir proofsite-site ${published:+--previous "$published"}
      # Add --only-new after --against to let through the findings that are already published.
      proofsite check ${published:+--against "$published"}
  artifacts:
    when: always
    access: developer
    paths: [proofsite-site, proofsite-diff.md]

# It does not wait for a check: a red report is published too.
pages:
  extends: .proofsite
  stage: deploy
  resource_group: proofsite-publish
  environment: pages
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - mkdir proofsite-public
    # Stop if an internal report would be open to the world.
    - |
      if [ "$(proofsite audience)" != public ]; then
        remedy="Restrict the project and its Pages, or set 'audience: public' in proofsite.yml."
        curl --silent --show-error --fail --header "PRIVATE-TOKEN: $PROOFSITE_TOKEN" "$CI_API_V4_URL/projects/$CI_PROJECT_ID" |
          python3 -c 'import json, sys; p = json.load(sys.stdin); sys.exit(p["visibility"] == "public" or p["pages_access_level"] == "public")' ||
          { echo "$remedy"; exit 1; }
        # A server with access control switched off ignores that setting, so also ask as a stranger would.
        answer=$(curl --silent --location --cookie-jar /dev/null --output /dev/null --write-out '%{http_code} %{url_effective}' "$CI_PAGES_URL")
        case "$answer" in
          401* | 403* | */users/sign_in* | */oauth/authorize*) ;;
          404*)
            echo "No report yet." > proofsite-public/index.html
            echo "An empty page was deployed, to learn who can see it. Run the pipeline again." | tee proofsite-problem.txt
            exit 0 ;;
          *) echo "$remedy"; exit 1 ;;
        esac
      fi
    - |
      git remote remove pages 2> /dev/null || true
      git remote add pages "$CI_PROJECT_URL.git"
      git config "credential.$CI_SERVER_URL.helper" '!f() { echo username=proofsite; echo "password=$PROOFSITE_TOKEN"; }; f'
      # GitLab deploys only from a job that passed, and the stamp of a commit that could not be reported must go out.
      proofsite publish --remote pages --branch "$PAGES_BRANCH" || echo "The publish failed. See the pages job." > proofsite-problem.txt
      git fetch pages "$PAGES_BRANCH"
      git archive FETCH_HEAD | tar --extract --directory proofsite-public
  pages:
    publish: proofsite-public
  artifacts:
    access: developer
    paths: [proofsite-public, proofsite-problem.txt]

published:
  stage: .post
  dependencies: [pages]
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - if [ -f proofsite-problem.txt ]; then cat proofsite-problem.txt; exit 1; fi
