# A stranger's code runs here: on hosted runners only, with a read-only token and no secrets.
name: Pull request

on:
  pull_request:

permissions: {}

concurrency:
  group: pull-request-${{ github.ref }}
  cancel-in-progress: true

env:
  PADDLE_REPRO_CACHE_SIZE: 8GB # a hosted runner has 14

jobs:
  tests:
    name: Tests
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./.github/actions/prepare-job
      - run: .ci/run
      - run: ./nox -s workflows

  repros:
    name: Changed repros
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
          fetch-depth: 2 # the merge commit, and the base branch as its first parent
      - uses: ./.github/actions/prepare-job
      - run: ./nox -s changed -- HEAD^
