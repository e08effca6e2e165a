- insert:
    - id: floor
      name: dsh-floor
