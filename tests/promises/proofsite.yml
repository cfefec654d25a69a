title: What proofsite promises
commit_pages: false
sources:
  promises: {kind: requirements, path: promises.yml}
  tests: {kind: tests, path: results/junit.xml}
rules: {unknown-tag: error}
require:
  - {name: promise-is-kept, source: promises, basis: run}
