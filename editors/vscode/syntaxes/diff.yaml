name: Catalog changes
scopeName: text.pplint-diff
patterns:
  - name: markup.heading.pplint-diff
    match: '^(?!note:)\S.*$'
  - name: markup.inserted.pplint-diff
    match: '^ +\+.*$'
  - name: markup.deleted.pplint-diff
    match: '^ +-.*$'
  - name: markup.changed.pplint-diff
    match: '^  ~.*$'
  - name: comment.line.pplint-diff
    match: '^note:.*$'
