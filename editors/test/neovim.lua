-- Sets Neovim up as editors/README.md says, uses the server on the file in arg[1], and prints what it saw as JSON.
local readme = table.concat(vim.fn.readfile(vim.fs.dirname(arg[0]) .. '/../README.md'), '\n')
-- Neovim 0.11 pulls diagnostics, and cannot be told to pull again.
vim.lsp.config('*', { capabilities = { workspace = { diagnostics = { refreshSupport = false } } } })
assert(load(readme:match('```lua\n(.-)```')))()
vim.cmd.edit(arg[1])

local TIMEOUT = 60000
local function errors()
  local found = vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
  return vim.tbl_map(function(diagnostic) return diagnostic.code end, found)
end
local function ask(feature)
  local params = vim.lsp.util.make_position_params(0, 'utf-16')
  return vim.tbl_values(assert(vim.lsp.buf_request_sync(0, 'textDocument/' .. feature, params, TIMEOUT)))[1].result
end

local seen = {}
vim.wait(TIMEOUT, function() return #errors() > 0 end)
seen.errors = errors()
vim.cmd([[/httpd/delete]])
vim.wait(TIMEOUT, function() return #errors() == 0 end)
seen.errorsAfterEdit = errors()

vim.fn.search('vhost', 'w')
seen.hover = ask('hover').contents.value
seen.definition = vim.uri_to_fname(ask('definition')[1].targetUri)
seen.completion = ask('completion').items[1].label

vim.cmd.write()
seen.saved = vim.fn.readfile(arg[1])
io.stdout:write(vim.json.encode(seen))
