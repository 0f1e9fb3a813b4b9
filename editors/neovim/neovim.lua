-- Runs inside Neovim 0.7 or later, once for each request, and leaves nothing behind.
local method, request = ...
local api, fn = vim.api, vim.fn
local longest_text = 1024 * 1024
local severities = { "error", "warning", "information", "hint" }

---@param buffer integer
---@return string path Empty unless the buffer is a file.
local function path_of(buffer)
  return vim.bo[buffer].buftype == "" and api.nvim_buf_get_name(buffer) or ""
end

---Neovim counts bytes from 0, and Action counts characters from 1.
---@param buffer integer
---@param row integer
---@param byte integer
local function position(buffer, row, byte)
  local line = api.nvim_buf_is_loaded(buffer) and api.nvim_buf_get_lines(buffer, row, row + 1, false)[1]
  local before = line and select(2, line:sub(1, byte):gsub("[^\128-\191]", "")) or byte
  return { line = row + 1, column = before + 1 }
end

local function selection()
  local from, to, mode = fn.getpos("v"), fn.getpos("."), fn.mode()
  if not mode:find("^[vV\22]") then
    local cursor = position(0, to[2] - 1, to[3] - 1)
    return { start = cursor, ["end"] = cursor, text = "" }
  end
  if to[2] < from[2] or to[2] == from[2] and to[3] < from[3] then
    from, to = to, from
  end
  local lines = api.nvim_buf_get_lines(0, from[2] - 1, to[2], false)
  local last = lines[#lines]
  local first_byte, end_byte = 0, #last
  if mode ~= "V" then
    first_byte = from[3] - 1
    end_byte = math.min(#last, to[3] - 1 + #(last:match("^.[\128-\191]*", to[3]) or ""))
  end
  lines[#lines] = last:sub(1, end_byte)
  lines[1] = lines[1]:sub(first_byte + 1)
  return {
    start = position(0, from[2] - 1, first_byte),
    ["end"] = position(0, to[2] - 1, end_byte),
    text = table.concat(lines, "\n"):sub(1, longest_text),
  }
end

---@param buffer integer
local function has_language_server(buffer)
  -- Loading the module would cost more than all the rest.
  local lsp = package.loaded["vim.lsp"]
  return lsp and next(lsp.get_clients and lsp.get_clients({ bufnr = buffer }) or lsp.buf_get_clients(buffer)) ~= nil
end

---@param with_text boolean
local function state(with_text)
  local current = api.nvim_get_current_buf()
  local now = { folders = { fn.getcwd() }, tabs = {}, diagnostics = {}, unanalysed = {}, terminals = {} }
  now.active_file, now.selection, now.headless = path_of(current), selection(), #api.nvim_list_uis() == 0
  local checked = {}
  for _, found in ipairs(package.loaded["vim.diagnostic"] and vim.diagnostic.get() or {}) do
    if api.nvim_buf_is_valid(found.bufnr) then
      checked[found.bufnr] = true
      table.insert(now.diagnostics, {
        file = api.nvim_buf_get_name(found.bufnr),
        range = {
          start = position(found.bufnr, found.lnum, found.col),
          ["end"] = position(found.bufnr, found.end_lnum or found.lnum, found.end_col or found.col),
        },
        severity = severities[found.severity],
        message = found.message,
        source = found.source,
      })
    end
  end
  for _, buffer in ipairs(api.nvim_list_bufs()) do
    local name, path = api.nvim_buf_get_name(buffer), path_of(buffer)
    if vim.bo[buffer].buftype == "terminal" then
      table.insert(now.terminals, { id = tostring(buffer), name = name:match("//%d+:(.*)") or name })
    elseif vim.bo[buffer].buflisted then
      local label = name == "" and "[No Name]" or fn.fnamemodify(name, ":t")
      table.insert(now.tabs, { id = tostring(buffer), label = label, path = path, active = buffer == current, dirty = vim.bo[buffer].modified })
      if path ~= "" and not checked[buffer] and not has_language_server(buffer) then
        table.insert(now.unanalysed, path)
      end
    end
  end
  local size = api.nvim_buf_get_offset(current, api.nvim_buf_line_count(current))
  if with_text and vim.bo[current].buftype ~= "terminal" and size <= longest_text then
    now.text = table.concat(api.nvim_buf_get_lines(current, 0, -1, false), "\n")
  end
  return now
end

---A file must not take the place of a terminal, a file tree or a floating window.
---@param buffer integer
local function window_for(buffer)
  local windows = api.nvim_tabpage_list_wins(0)
  table.insert(windows, 1, api.nvim_get_current_win())
  local free
  for _, window in ipairs(windows) do
    local shown = api.nvim_win_get_buf(window)
    if shown == buffer then
      return window
    end
    free = free or vim.bo[shown].buftype == "" and api.nvim_win_get_config(window).relative == "" and window
  end
  return free
end

local function show()
  local buffer = request.buffer and tonumber(request.buffer) or fn.bufadd(request.path)
  -- Unlike :edit, this never stops to ask about a swap file.
  local shortmess = vim.o.shortmess
  vim.o.shortmess = shortmess .. "A"
  local loaded, failure = pcall(fn.bufload, buffer)
  vim.o.shortmess = shortmess
  assert(loaded, failure)
  vim.bo[buffer].buflisted = true
  local window = window_for(buffer)
  if window then
    api.nvim_set_current_win(window)
  else
    vim.cmd("split")
  end
  vim.cmd("normal! m'")
  vim.cmd("silent hide buffer " .. buffer)
  if request.line > 0 then
    fn.setcursorcharpos(math.min(request.line, fn.line("$")), math.max(request.column, 1))
    vim.cmd("normal! zvzz")
  end
end

local function change()
  local seconds, microseconds = (vim.uv or vim.loop).gettimeofday()
  if request.until_ms and seconds * 1000 + microseconds / 1000 > request.until_ms then
    return { refused = "Neovim was busy until the time was up" }
  end
  if not request.interrupt and fn.mode():find("^[iRsS\19ct]") then
    return { refused = "someone began to type in Neovim" }
  end
  local before = state(true)
  local done, said = pcall(function()
    return request.command == "" and (show() or "") or api.nvim_exec(request.command, true)
  end)
  if not done then
    return { failed = tostring(said):match("E%d+:.*") or tostring(said) }
  end
  return { output = said, before = before, after = state(true) }
end

return method == "change" and change() or state(request.text)
