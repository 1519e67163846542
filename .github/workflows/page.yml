# Publishes the page on GitHub Pages. By default the `github-pages` environment refuses a run on a tag,
# so release.yml starts this workflow on the default branch, and names the tag to build.
name: page

on:
  workflow_dispatch:
    inputs:
      ref:
        description: The tag or branch to publish
        required: true

permissions:
  contents: read

concurrency: page

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          ref: ${{ inputs.ref }}
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: rustup target add wasm32-unknown-unknown
      - run: web/build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: web/dist

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write # to deploy
      id-token: write # to show Pages which branch the run is on
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
