name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # The checks pin their tools by taking Debian 12's. This image is that, with the Node.js that they need.
    container: node:20-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      # It installs Emscripten and the tools for the Python wheel.
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
