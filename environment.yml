name: headway
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  - pip:
      - --constraint constraints.txt
      - --editable .
      - notebook  # Binder's image has an older one, which needs an older JupyterLab
