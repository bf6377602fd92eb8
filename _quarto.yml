# The name of the course. A page or the footer writes it as {{< meta course >}}.
course: &course Regression, Worked

# Shown under the title of every page.
subtitle: Advanced Numerical Data Analysis
author: The Regression, Worked team

website:
  title: *course
  favicon: theme/icon.svg
  sidebar:
    # Only the open lesson's part is unfolded, which leaves room for the page's own contents.
    collapse-level: 1
    contents:
      # To add a lesson, add its line. The home page and the previous and next links follow.
      - section: Fitting a line
        contents:
          - lessons/sum-of-squares.qmd
          - lessons/typical-error.qmd
          - lessons/best-fit-line.qmd
          - lessons/r-squared.qmd
          - lessons/r-squared-lab.qmd
          - lessons/correlation.qmd
          - lessons/residuals-and-leverage.qmd
      - section: From sample to population
        contents:
          - lessons/uncertainty.qmd
          - lessons/testing-a-slope.qmd
          - lessons/prediction-intervals.qmd
      - section: Several features
        contents:
          - lessons/two-features.qmd
          - lessons/categories-and-curves.qmd
          - lessons/regression-table.qmd
          - lessons/interactions.qmd
          - lessons/confounding.qmd
          - lessons/checking-a-model.qmd
      - section: Trees and new rows
        contents:
          - lessons/regression-trees.qmd
          - lessons/growing-a-tree.qmd
          - lessons/when-r-squared-misleads.qmd
          - lessons/cross-validation.qmd
      - section: Better predictions
        contents:
          - lessons/bias-and-variance.qmd
          - lessons/ridge-and-lasso.qmd
          - lessons/pruning.qmd
          - lessons/forests-and-boosting.qmd
          - lessons/regression-experiment.qmd
      - section: Risks, classes and counts
        contents:
          - lessons/odds.qmd
          - lessons/logistic-regression.qmd
          - lessons/judging-a-classifier.qmd
          - lessons/counts-and-rates.qmd
  navbar:
    left:
      - text: Lessons
        href: index.qmd#the-way-through
      - text: Review
        href: review.qmd
      - text: Work your data
        href: work-your-data.qmd
      - text: Notation
        href: notation.qmd
      - text: Reference
        href: reference.qmd
      - text: Credits
        href: credits.qmd
  page-navigation: true
  search: true

format:
  html:
    theme:
      light: [united, theme/light.scss]
      dark: [cyborg, theme/dark.scss]
    respect-user-color-scheme: true
    css: styles.css
    include-after-body: footer.html
    # A lesson's description is for the list on the home page.
    hide-description: true
    published-title: Last modified
    toc: true
    toc-location: left
    toc-title: Contents
    toc-depth: 5
    toc-expand: 1
    number-sections: true
    code-fold: true
    code-summary: Code
    # The extension typesets the formulas after rendering, and removes the script that this names.
    html-math-method:
      method: katex
      url: assets/

# The strict checks also stop a build at a typed result, a dead link or another site's script.
# To let a constant be typed on any page, list it, as in "constants: [1.96, 9.81]".
worked:
  strict: true

lang: en
date: last-modified
editor: visual

# A page's results are used again only if nothing that they came from has changed.
# The extension can see to that for freeze, but not for cache or daemon.
execute:
  freeze: auto
  cache: false
  daemon: false

project:
  type: website
  output-dir: _site
  execute-dir: project
  render:
    - /*.qmd
    - /lessons/**/*.qmd

# The extension's filter, and the hooks that check and finish each page.
metadata-files:
  - _extensions/worked/settings.yml
