name: Puppetfile
scopeName: source.puppetfile
patterns:
  - name: comment.line.number-sign.puppetfile
    match: '#.*$'
  - match: '^\s*(mod)\b[\s(]*(''[^'']*''|"[^"]*")?'
    captures:
      1: { name: keyword.control.puppetfile }
      2: { name: entity.name.type.module.puppetfile }
  - name: keyword.control.puppetfile
    match: '\b(?:forge|moduledir)\b(?!:)'
  - name: string.quoted.single.puppetfile
    match: '''(?:[^''\\]|\\.)*''?'
  - name: string.quoted.double.puppetfile
    match: '"(?:[^"\\]|\\.)*"?'
  - name: variable.other.property.puppetfile
    match: ':\w+(?=\s*=>)|\b\w+:(?!:)'
  - name: constant.language.puppetfile
    match: ':\w+|\b(?:true|false|nil)\b'
  - name: punctuation.separator.key-value.puppetfile
    match: '=>'
