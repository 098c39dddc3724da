parameters:
  zonename: internal
