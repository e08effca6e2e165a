- insert:
    - id: parley
      name: dsh-parley
