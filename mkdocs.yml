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
  - Manual:
      - Start: index.md
      - verdicts.md
      - trace.md
      - Inputs:
          - inputs/init.md
          - inputs/formats.md
          - inputs/markdown.md
          - inputs/requirements.md
          - inputs/requirement-tools.md
          - inputs/ledger.md
          - inputs/plan.md
          - inputs/validation.md
          - inputs/tests.md
          - inputs/test-formats.md
          - inputs/mapping.md
          - inputs/files.md
      - runs.md
      - runners.md
      - environments.md
      - proof.md
      - config.md
      - commands.md
      - site.md
      - docs-sync.md
      - rules.md
      - rule-reference.md
      - publishing.md
      - workflows.md
      - releases.md
      - templates.md
      - limits.md
      - performance.md
      - architecture.md
  - Example report: report/index.md
