name: failuremap
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.13
  - click>=8.2
  - filelock>=3.15
  - hypothesis>=6.100
  - ipykernel>=6.29
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyterlab>=4.2
  - markdown-it-py>=3
  - markupsafe>=2.1
  - nbclient>=0.10
  - nbformat>=5.10
  - nbval>=0.11
  - psutil>=6
  - pydantic>=2.7
  - pygments>=2.18
  - pytest>=8
  - pytest-xdist>=3.6
  - rich>=13.7
  - snoop
  - python-tzdata
  - pip
  - pip:
      - -e .[test]
