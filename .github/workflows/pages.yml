# Publishes the course each time you push. Before the first push, switch it on in the repository on
# GitHub: Settings > Pages > Source > GitHub Actions. If a check fails, the site stays as it was.
name: Publish

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install the release that the course carries
        run: |
          release="$PWD"
          if [ -f _release.zip ]; then
            release="$RUNNER_TEMP/release"
            python -m zipfile --extract _release.zip "$release"
          fi
          python -m pip install --constraint "$release/constraints.txt" "$release"
      - name: Refuse a public repository while anything is held back
        if: ${{ !github.event.repository.private }}
        run: worked held-back
      - name: Install the course's own packages
        run: if [ -f requirements.txt ]; then python -m pip install -r requirements.txt; fi
      - name: Date each page by its last commit
        run: |
          git ls-files -z '*.qmd' | while IFS= read -r -d '' page; do
            touch --date "$(git log -1 --format=%cI -- "$page")" -- "$page"
          done
      - name: Build and check
        run: worked build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _site

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
