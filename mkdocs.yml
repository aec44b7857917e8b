# Run `python -m docs.generator` first: it writes docs/rules/.
site_name: hippo_rules
site_description: Exact, immutable rules engines for Hippo Hopp and Hamsters vs. Hippos
# The workflow knows where the site is published. The sitemap and the 404 page need the address.
site_url: !ENV SITE_URL
repo_url: !ENV REPO_URL
edit_uri: ""
copyright: An unofficial library. The games belong to their publishers.

theme:
  name: material
  custom_dir: docs/generator/theme
  font: false
  logo: images/logo.svg
  favicon: images/logo.svg
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - navigation.top
    - search.highlight
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle:
        icon: material/weather-night
        name: Switch to dark mode
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle:
        icon: material/weather-sunny
        name: Switch to light mode

extra_css:
  - stylesheets/site.css

exclude_docs: |
  /examples/
  /generator/

validation:
  links:
    anchors: warn
    unrecognized_links: warn

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - tables
  - toc:
      permalink: true
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.tabbed:
      alternate_style: true
  - pymdownx.snippets:
      base_path: ["."]
      check_paths: true

hooks:
  - docs/generator/search.py

plugins:
  - search:
      separator: '[\s\-.,:!?=/()\[\]"’„“«»]+'
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            docstring_section_style: list
            docstring_style: google
            extensions: [docs/generator/api.py]
            filters: public
            heading_level: 3
            line_length: 80
            members_order: source
            merge_init_into_class: true
            modernize_annotations: true
            separate_signature: true
            show_bases: false
            show_labels: false
            show_overloads: false
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            signature_crossrefs: true

nav:
  - Home: index.md
  - Play: play/index.html
  - Quick start: quick-start.md
  - Rules:
      - Hippo Hopp: rules/hopp.md
      - Hamsters vs. Hippos: rules/hamsters.md
      - Rulings and options: rules/rulings.md
      - Deutsch:
          - Hippo Hopp: rules/de/hopp.md
          - Hamsters vs. Hippos: rules/de/hamsters.md
          - Festlegungen und Hausregeln: rules/de/rulings.md
      - Français:
          - Hippo Hopp: rules/fr/hopp.md
          - Hamsters vs. Hippos: rules/fr/hamsters.md
          - Arbitrages et règles maison: rules/fr/rulings.md
  - Guides:
      - Build a front end: front-ends.md
      - At a real table: real-table.md
      - Pictures and sentences: rendering.md
      - The web example: web-example.md
      - A front end without a server: playground.md
      - The command line: command-line.md
      - Bots: bots.md
      - Simulation: simulation.md
      - Reinforcement learning: reinforcement-learning.md
      - Add a game: add-a-game.md
  - Reference:
      - Hopp tables: rules/hopp-tables.md
      - Hamsters tables: rules/hamsters-tables.md
      - Formats:
          - JSON: formats/json.md
          - Records: formats/records.md
          - Options files: formats/options.md
          - Seeds and shuffles: formats/seeds.md
      - API:
          - hippo_rules: api/hippo_rules.md
          - hopp: api/hopp.md
          - hamsters: api/hamsters.md
          - render: api/render.md
          - bots: api/bots.md
          - simulation: api/simulation.md
          - adapters: api/adapters.md
          - testing: api/testing.md
          - spec: api/spec.md
  - Project:
      - Formal specs: formal-specs.md
      - Theorems: rules/theorems.md
      - Mutation testing: mutation-testing.md
      - Speed: speed.md
      - Contributing: contributing.md
