name: Embedded Puppet
scopeName: text.epp
patterns:
  - name: constant.character.escape.epp
    match: '<%%|%%>'
  - name: comment.block.epp
    begin: '<%#'
    end: '%>'
  - name: meta.embedded.block.puppet
    begin: '<%[-=]?'
    end: '-?%>'
    captures:
      0: { name: punctuation.section.embedded.epp }
    patterns:
      # Unlike in a manifest, the end of the tag also ends the comment.
      - name: comment.line.number-sign.puppet
        match: '#.*?(?=-?%>|$)'
      - include: 'source.puppet#code'
