name: few-numbers
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.15
  - anywidget>=0.9.18
  - charset-normalizer>=3.4
  - click>=8.1.7
  - ipywidgets>=8.1.5
  - jupyterlab>=4.3
  - jupytext>=1.16.4
  - matplotlib-base>=3.9
  - nbconvert>=7.16.6
  - nbval>=0.11
  - numpy>=2.0
  - openpyxl>=3.1.5
  - pillow>=11.1
  - pytest-xdist>=3.6
  - scipy>=1.13
  - threadpoolctl>=3.5
  - tqdm>=4.66.3
  - voila>=0.5.8
  - pip
  # The course itself, and with it the dependencies that are not listed above.
  - pip:
      - --editable .
