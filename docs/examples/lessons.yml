# Copy this to .github/workflows/lessons.yml in the repository that holds your lessons.
name: Lessons

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  lessons:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      # requirements.txt pins the failuremap that built your notebooks, with its `ci` extra.
      - run: python -m pip install -r requirements.txt
      - run: failuremap ci lessons workbook
