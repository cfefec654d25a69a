theme:
  name: material
  font: false
  features: [navigation.sections]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: {icon: material/brightness-3, name: Switch to dark mode}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: {icon: material/brightness-7, name: Switch to light mode}
plugins: [proofsite]
markdown_extensions: [admonition, tables, pymdownx.tasklist]
validation:
  anchors: warn
