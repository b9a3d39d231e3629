# The whole workbench, from conda-forge alone. `python run.py` builds it.
name: wordlab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python >=3.12,<3.13
  - pip >=24
  - hatchling >=1.27,<2
  - editables >=0.5,<1
  # The package
  - numpy >=2.0,<3
  - numba >=0.68,<0.69  # the kernel cache uses its private modules
  - llvmlite >=0.50,<0.51  # the one that numba takes
  - scipy >=1.14,<2
  - highspy >=1.10,<2
  - pandas >=2.2,<4
  - networkx >=3.3,<4
  - matplotlib-base >=3.11,<4
  - wordfreq >=3.1.1,<4
  - click >=8.2,<9
  - tqdm >=4.66,<5
  - python-calamine >=0.6,<1
  - xlsxwriter >=3.2.1,<4
  - charset-normalizer >=3.4,<4
  - boltons >=24,<27
  - filelock >=4,<5
  - regex >=2024.4
  - lazy-loader >=0.4,<1
  - pillow >=10,<13
  - platformdirs >=4,<5
  # Meaning
  - spacy >=3.8,<3.9
  - spacy-model-en_core_web_lg >=3.8,<3.9
  # Tables on disk, and clusters
  - pyarrow >=17
  - dask-core >=2024.8
  - distributed >=2024.8
  # Notebooks and panels
  - jupyterlab >=4.3,<5
  - ipywidgets >=8.1,<9
  - plotly >=6,<8
  - anywidget >=0.9,<1
  # Checks
  - openpyxl >=3.1.3,<4
  - pytest >=8,<10
  - pytest-xdist >=3.8,<4
  - nbval >=0.11,<0.12
  - hypothesis >=6.100,<7
  - ruff >=0.9,<1
  - mypy >=1.15,<3
  - playwright-python >=1.48,<2
