name: Puppet
scopeName: source.puppet
patterns:
  - include: '#code'

repository:
  code:
    patterns:
      - include: '#comment'
      - include: '#heredoc'
      - include: '#string'
      - include: '#regex'
      - include: '#variable'
      - include: '#attribute'
      - include: '#definition'
      - include: '#method'
      - include: '#keyword'
      - include: '#call'
      - include: '#type'
      - include: '#resource'
      - include: '#number'
      - include: '#word'
      - include: '#operator'

  comment:
    patterns:
      - name: comment.line.number-sign.puppet
        match: '(#)(.*)$'
        captures:
          1: { name: punctuation.definition.comment.puppet }
          2: { patterns: [{ include: '#doc-tag' }] }
      - name: comment.block.puppet
        begin: '/\*'
        end: '\*/'

  doc-tag:
    patterns:
      - match: '(?<=\s)(@(?:param|option))\s+(?:(\[.*?\])\s+)?(\w+)'
        captures:
          1: { name: storage.type.documentation.puppet }
          2: { name: entity.name.type.puppet }
          3: { name: variable.parameter.puppet }
      - name: storage.type.documentation.puppet
        match: '(?<=\s)@(?:summary|example|return|api|see|since|note|author|deprecated|todo|raise)\b'

  # The text starts on the next line, so the rest of the opening line is still code.
  heredoc:
    patterns:
      - begin: '(@\(\s*"\s*([^":/)\r\n]+?)\s*"\s*(?::\s*[\w+.]+\s*)?/\s*(?:[trnsuL]*\$[trnsuL]*)?\s*\))(.*$)'
        beginCaptures: &heredoc-start
          1: { name: keyword.operator.heredoc.puppet }
          3: { patterns: [{ include: '#code' }] }
        end: &heredoc-end '^\s*(?:\|\s*)?(?:-\s*)?\2\s*$'
        endCaptures: &heredoc-tag
          0: { name: keyword.operator.heredoc.puppet }
        contentName: string.interpolated.heredoc.puppet
        patterns:
          - { name: constant.character.escape.puppet, match: '\\[\\$]' }
          - include: '#interpolation'
      - begin: '(@\(\s*"\s*([^":/)\r\n]+?)\s*"[^)\r\n]*\))(.*$)'
        beginCaptures: *heredoc-start
        end: *heredoc-end
        endCaptures: *heredoc-tag
        contentName: string.interpolated.heredoc.puppet
        patterns:
          - include: '#interpolation'
      - begin: '(@\(\s*([^":/)\r\n]+?)\s*(?:[:/][^)\r\n]*)?\))(.*$)'
        beginCaptures: *heredoc-start
        end: *heredoc-end
        endCaptures: *heredoc-tag
        contentName: string.unquoted.heredoc.puppet

  string:
    patterns:
      - name: string.quoted.single.puppet
        begin: "'"
        end: "'"
        patterns:
          - { name: constant.character.escape.puppet, match: '\\[\\'']' }
      - name: string.quoted.double.puppet
        begin: '"'
        end: '"'
        patterns:
          - { name: constant.character.escape.puppet, match: '\\(?:u\h{4}|u\{\h+\}|[\\"''$nrts])' }
          - include: '#interpolation'

  interpolation:
    patterns:
      - name: meta.template.expression.puppet
        # By this name VS Code takes it for code, and closes the quotes that are typed in it.
        contentName: meta.embedded.line.puppet
        begin: '(\$\{)(?:\s*((?:::)?\w+(?:::\w+)*)(?=\s*[\[.}]))?'
        beginCaptures:
          1: { name: punctuation.definition.template-expression.begin.puppet }
          2: { name: variable.other.puppet }
        end: '\}'
        endCaptures:
          0: { name: punctuation.definition.template-expression.end.puppet }
        patterns:
          - include: '#braces'
          - include: '#code'
      - include: '#variable'

  braces:
    begin: '\{'
    end: '\}'
    patterns:
      - include: '#braces'
      - include: '#code'

  # After a value a slash divides, so a regex is known by what stands before it.
  regex:
    match: '(?:^|(?<=[~=>,(\[{};:!?|])|(?<=\bnode|\bin|\band|\bor|\bif|\belsif|\bunless))\s*(/(?!\*)(?:[^/\\]|\\.)*/)'
    captures:
      1:
        name: string.regexp.puppet
        patterns:
          - { name: constant.character.escape.puppet, match: '\\.' }

  variable:
    patterns:
      - name: variable.language.puppet
        match: '\$(?:::)?(?:facts|trusted|server_facts|title|name|module_name|caller_module_name)\b(?!::)'
      - name: variable.other.puppet
        match: '\$(?:::)?\w+(?:::\w+)*'

  attribute:
    name: variable.other.property.puppet
    match: '\b(?!default\b|true\b|false\b|undef\b)[a-z_]\w*(?=\s*[=+]>)'

  definition:
    patterns:
      - match: '\b(class|define|plan)\s+((?:::)?[a-z]\w*(?:::\w+)*)'
        captures:
          1: { name: storage.type.puppet }
          2: { name: entity.name.type.class.puppet }
      - match: '\b(inherits)\s+((?:::)?[a-z]\w*(?:::\w+)*)?'
        captures:
          1: { name: storage.modifier.puppet }
          2: { name: entity.other.inherited-class.puppet }
      - match: '\b(function)\s+([a-z]\w*(?:::\w+)*)'
        captures:
          1: { name: storage.type.puppet }
          2: { name: entity.name.function.puppet }
      - match: '\b(type)\s+([A-Z]\w*(?:::\w+)*)'
        captures:
          1: { name: storage.type.puppet }
          2: { name: entity.name.type.alias.puppet }
      - name: storage.type.puppet
        match: '\b(?:class|define|function|node)\b(?!::|-)'

  method:
    match: '\.\s*([a-z]\w*(?:::\w+)*)'
    captures:
      1: { name: entity.name.function.puppet }

  keyword:
    patterns:
      # Takes the subject along, which would otherwise look like the type in `file {`.
      - match: '\b(if|elsif|unless|case|in|and|or)\s+(?!true\b|false\b|undef\b)[a-z]\w*(?=\s*\{)'
        captures:
          1: { name: keyword.control.puppet }
      - name: keyword.control.puppet
        match: '\b(?:if|elsif|else|unless|case|default|in|and|or)\b(?!::|-)'
      - name: constant.language.puppet
        match: '\b(?:true|false|undef)\b(?!::|-)'
      - match: '\b(include|require|contain)\b(?!::|-)(?:\s+((?:::)?[a-z]\w*(?:::\w+)*)\b(?!\(|::))?'
        captures:
          1: { name: keyword.control.import.puppet }
          2: { name: entity.name.type.class.puppet }

  call:
    patterns:
      - name: entity.name.function.puppet
        match: '(?:::)?\b[a-z]\w*(?:::\w+)*(?=\()'
      - name: support.function.puppet
        match: '\b(?:realize|tag|debug|info|notice|warning|err|fail|return|next|break)(?=\s+[\w$''"(])'

  type:
    name: support.type.puppet
    match: '(?:::)?\b[A-Z]\w*(?:::[A-Z]\w*)*'

  resource:
    match: '(?:^|(?<=[{};>]))(?<!=>)\s*(@{0,2})(?!(?:else|class|default)\b)((?:::)?[a-z]\w*(?:::\w+)*)(?=\s*\{)'
    captures:
      1: { name: storage.modifier.puppet }
      2: { name: entity.name.type.resource.puppet }

  number:
    name: constant.numeric.puppet
    match: '\b(?:0[xX]\h+|\d+(?:\.\d+)?(?:[eE]-?\d+)?)\b'

  # Consumed whole, so that no keyword or number is found inside `a-if` or `x86_64`.
  word:
    name: meta.word.puppet
    match: '\b[a-z_]\w*(?:(?:::|-)\w+)*'

  operator:
    patterns:
      - { name: keyword.operator.collector.puppet, match: '<<?\||\|>>?' }
      - { name: keyword.operator.relationship.puppet, match: '[-~]>|<[-~]' }
      - { name: punctuation.separator.key-value.puppet, match: '[=+]>' }
      - { name: keyword.operator.puppet, match: '[=!]~|[=!<>]=|<<|>>|[-+*/%<>=!?]' }
