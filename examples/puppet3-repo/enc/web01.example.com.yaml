parameters:
  # The name of a legacy fact, but set by the site: the upgrade must leave it alone.
  zonename: dmz
