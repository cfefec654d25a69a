site_name: proofsite
docs_dir: docs_src
theme:
  name: material
  font: false
  features: [navigation.tabs, navigation.prune, content.code.copy]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: {icon: material/brightness-3, name: Switch to dark mode}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: {icon: material/brightness-7, name: Switch to light mode}
plugins: [proofsite]
markdown_extensions: [tables, pymdownx.superfences, {toc: {permalink: true}}]
validation:
  anchors: warn
  omitted_files: warn
nav:
  - Guide:
      - index.md
      - pull-requests.md
      - trace.md
      - proof.md
      - publishing.md
      - releases.md
  - Reference:
      - Basics:
          - verdicts.md
          - commands.md
          - config.md
      - Kinds of source:
          - inputs/requirements.md
          - inputs/plan.md
          - inputs/tests.md
          - inputs/ledger.md
          - inputs/validation.md
      - Reading your files:
          - inputs/init.md
          - inputs/formats.md
          - inputs/markdown.md
          - inputs/requirement-tools.md
          - inputs/test-formats.md
          - inputs/mapping.md
          - inputs/files.md
      - Runs and proof:
          - runs.md
          - runners.md
          - environments.md
          - records.md
          - carried-results.md
      - Checks:
          - rules.md
          - rule-reference.md
          - docs-sync.md
      - The site:
          - site.md
          - trace-matrix.md
          - templates.md
      - Publishing:
          - workflows.md
          - pages-branch.md
          - history.md
          - release-reference.md
      - The project:
          - limits.md
          - performance.md
          - architecture.md
  - Example report: report/index.md
