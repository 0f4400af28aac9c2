site_name: rlike
site_description: R's statistics in Python
docs_dir: ../docs
site_dir: ../site
strict: true
hooks: [manual.py]

theme:
  name: readthedocs
  highlightjs: false # it would come from another host; Pygments colours the code at build time
  navigation_depth: 2
extra_css: [manual.css, code.css]
markdown_extensions:
  - attr_list
  - def_list
  - codehilite: { guess_lang: false }

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

# manual.py adds the reference's pages to the last section.
nav:
  - Overview: index.md
  - Start:
      - getting-started.md
      - porting.md
      - differences.md
  - Tutorials:
      - tutorials/linear-regression.md
      - tutorials/logistic-regression.md
      - tutorials/discriminant-analysis.md
  - Topics:
      - models.md
      - formulas.md
      - intervals.md
      - comparing-models.md
      - diagnostics.md
      - resampling.md
      - classifiers.md
      - tests.md
      - random.md
      - values.md
      - data-frames.md
      - files.md
      - datasets.md
      - graphics.md
      - gallery.md
  - Inside:
      - speed.md
      - speed-by-function.md
      - architecture.md
  - Reference:
      - reference/index.md
