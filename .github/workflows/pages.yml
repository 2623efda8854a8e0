# Publishes the browser edition. In the repository's settings, set Pages' source to GitHub Actions.
name: Pages

on:
  workflow_dispatch:
    inputs:
      workshop:
        description: A workshop's folder in this repository. Leave it empty for the whole course.
        required: false

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: python run.py site -o site -- ${WORKSHOP:+"$WORKSHOP"}
        env:
          WORKSHOP: ${{ inputs.workshop }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
