-- The Pandoc filter for paper: it turns the course's classes into calls of template.typ.
-- Pandoc writes everything else.

local translate = require("formulas")

-- A class, and the function of the template that takes what it holds.
local CALLS = {
  objectives = "panel(edge: tones.accent)",
  summary = "panel(edge: tones.accent)",
  callout = "panel",
  credit = "note",
  ["aside-note"] = "panel",
  ["callout-header"] = "run-in",
  ["working-title"] = "run-in",
  ["data-table"] = "align(center)",
  ["question-reasons"] = "together",
  ["question-points"] = "together",
  ["widget-static"] = "still",
  ["header-section-number"] = "section-number",
  ["cell-output-stdout"] = "printed",
}
for name in ("run-in note caption verdict tab-pane sum-table page-break new-leaf name-line room writing-lines"):gmatch("%S+") do
  CALLS[name] = name
end
local UNITS = {
  [""] = "pixel", px = "pixel", pt = "4 / 3 * pixel",
  ["%"] = "1%", ["in"] = "1in", cm = "1cm", mm = "1mm", em = "1em",
}
-- Lines are cut to fit a phone. On paper, those of one chain share a line up to this much TeX.
local LINE_LENGTH = 48

local formula
local targets, counts, answers, footer = {}, {}, pandoc.List(), pandoc.List()

local function quoted(words) return '"' .. words:gsub('[\\"]', "\\%0") .. '"' end

-- `#name[body][body]`, made of `Raw` blocks or inlines.
local function call(Raw, name, ...)
  local written = pandoc.List()
  for place, body in ipairs({ ... }) do
    written:insert(Raw("typst", place == 1 and "#" .. name .. "[" or "]["))
    written:extend(body)
  end
  written:insert(Raw("typst", "];"))
  return written
end
local function block(name, ...) return call(pandoc.RawBlock, name, ...) end

local function tone(classes)
  local name = (" " .. table.concat(classes, " ")):match(" tone%-([%w-]+)")
  return name and ('tone("%s")'):format(name)
end

-- About how many lines these blocks take. That decides whether they may run on to the next page.
local function height(blocks)
  local lines = 0
  for _, each in ipairs(blocks) do
    local kind = each.t
    if kind == "Table" then lines = lines + 1 + #(each.bodies[1] or { body = {} }).body end
    if kind == "RawBlock" then lines = lines + (each.text:match("^#step%((%d+)") or 0) end
  end
  return lines
end

-- A paragraph of `.line` spans as printed lines, and about how many those will wrap to.
local function printed_lines(parts)
  local written, used, letters, chains = pandoc.List(), 0, 0, 0
  for _, part in ipairs(parts) do
    local classes = part.classes
    if classes and classes:includes("line") then
      local continued, content = classes:includes("continued"), part.content
      local size = utf8.len((pandoc.utils.stringify(content):gsub("\\%a+", ""):gsub("[{} ]", "")))
      if not (continued and #written > 0 and used + size <= LINE_LENGTH) then
        local start = (#written > 0 and "];" or "") .. (continued and "#continued[" or "#opening[")
        written:insert(pandoc.RawInline("typst", start))
        used = 0
      end
      used, letters, chains = used + size, letters + size, chains + (continued and 0 or 1)
      for _, each in ipairs(content) do
        written:insert(each.t == "Math" and pandoc.RawInline("typst", formula(each.text, true)) or each)
      end
    else
      written:insert(part)
    end
  end
  written:insert(pandoc.RawInline("typst", "];"))
  return pandoc.Plain(written), math.max(chains, math.ceil(letters / LINE_LENGTH))
end

-- A numbered question or exercise. What is folded under it joins the answers at the end.
local function task(content, kind, reply)
  counts[kind] = (counts[kind] or 0) + 1
  local folded = pandoc.List()
  local asked = content:walk({ Div = function(fold)
    if not fold.classes:includes("folded-answer") then return nil end
    folded:extend(fold.content)
    return {}
  end })
  local names = ('("%s %d", "%s")'):format(kind, counts[kind], reply)
  if #folded > 0 then answers:extend(block("reply" .. names, folded)) end
  return block("task" .. names, asked)
end

local function side_by_side(content)
  local shares, cells = {}, {}
  for place, cell in ipairs(content:filter(function(each) return each.t == "Div" end)) do
    shares[place], cells[place] = (cell.attributes.style or ""):match("([%d.]+)%%") or 50, cell.content
  end
  return block(("side-by-side((%s,))"):format(table.concat(shares, ",")), table.unpack(cells))
end

-- The classes of divs that need more than a call.
local RULES = {
  columns = side_by_side,
  ["quarto-layout-row"] = side_by_side,
  question = function(content) return task(content, "Question", "Answer") end,
  lab = function(content) return task(content, "Exercise", "Solution") end,
  figure = function(content) return block(height(content) > 0 and "tabled" or "pictured", content) end,
}

function RULES.step(content)
  local why, rest, lines = {}, pandoc.List(), height(content)
  for _, each in ipairs(content) do
    local parts = (each.t == "Para" or each.t == "Plain") and each.content or {}
    local classes = parts[1] and parts[1].classes or pandoc.List()
    if classes:includes("line") then
      local printed, count = printed_lines(parts)
      each, lines = printed, lines + count
    end
    table.insert(classes:includes("why") and why or rest, each)
  end
  return block(("step(%d)"):format(lines), why, rest)
end

function RULES.working(content, div)
  return block(("working(%s, %d)"):format(tone(div.classes) or "tones.model", height(content)), content)
end

function RULES.panels(content)
  return block("panels", table.unpack(content:map(function(drawing) return { drawing } end)))
end

RULES["title-block"] = function(content, div)
  return block(("title-block(%s)"):format(quoted(div.attributes.footer)), content)
end

RULES["site-footer"] = function(content)
  footer = block("footer", content)
  return {}
end

function RULES.handout(content)
  if #answers == 0 then return block('fitted("lesson")', content .. footer) end
  return block('fitted("lesson")', content) .. block("answers", answers .. footer)
end

-- These stay whole, for the element around them to take apart.
local PARTS = { column = 1, ["quarto-layout-cell"] = 1, ["folded-answer"] = 1, why = 1, line = 1 }

local function styled(element, Raw)
  local classes, name = element.classes, element.identifier
  local is_block, part = Raw == pandoc.RawBlock, classes:find_if(function(c) return PARTS[c] end)
  if part and #classes == 1 and name == "" then return nil end
  local written = element.content
  -- A div's bare words, such as one reference, would run on into the next div's.
  if is_block and not part and #written == 1 and written[1].t == "Plain" then
    written = pandoc.Blocks({ pandoc.Para(written[1].content) })
  end
  local rule = is_block and #written > 0 and classes:find_if(function(c) return RULES[c] end)
  if rule then written = RULES[rule](written, element) end
  for _, class in ipairs(classes) do
    local mistake = class == "mistake" and (is_block and "panel(edge: tones.bad)" or "verdict")
    if mistake or CALLS[class] then written = call(Raw, mistake or CALLS[class], written) end
  end
  local colour = not rule and tone(classes)
  if colour then written = call(Raw, ("toned(%s)"):format(colour), written) end
  if targets[name] then written = call(Raw, ("anchor(%s)"):format(quoted(name)), written) end
  if not part then return written end
  element.content, element.identifier = written, ""
  return element
end

local function picture(image)
  local side = table.concat(image.classes, " "):match("quarto%-figure%-(%a+)") or "center"
  local given = { quoted(image.src), side, "alt: " .. quoted(pandoc.utils.stringify(image.caption)) }
  for _, name in ipairs({ "width", "height" }) do
    local styled_as = (image.attributes.style or ""):match("%f[%w-]" .. name .. ": *([^;]+)")
    local size, unit = (styled_as or image.attributes[name] or ""):match("^([%d.]+)(.*)")
    if UNITS[unit] then table.insert(given, ("%s: %s * %s"):format(name, size, UNITS[unit])) end
  end
  return pandoc.RawInline("typst", "#picture(" .. table.concat(given, ", ") .. ");")
end

function Pandoc(document)
  formula = translate(document)
  return document:walk({
    Image = picture,
    Table = function(data)
      if not data.classes:includes("dataframe") then return nil end
      data.colspecs = data.colspecs:map(function() return { "AlignRight" } end)
      return data
    end,
    Link = function(link)
      local name = link.target:match("^#(.+)")
      if not name then return nil end
      name = name:gsub("%%(%x%x)", function(byte) return string.char(tonumber(byte, 16)) end)
      targets[name] = true
      return call(pandoc.RawInline, ("jump(%s)"):format(quoted(name)), link.content)
    end,
  }):walk({
    Span = function(span) return styled(span, pandoc.RawInline) end,
    Div = function(div) return styled(div, pandoc.RawBlock) end,
  }):walk({
    -- Pandoc leaves these for Typst to read as a dash, an ellipsis or a field of the call before.
    Str = function(word)
      local text = word.text
      if text:find("%-[-?%d]") or text:find("^%..") or text:find("...", 1, true) then
        return pandoc.RawInline("typst", "#" .. quoted(text) .. ";")
      end
    end,
    Math = function(math)
      local displayed = math.mathtype == "DisplayMath"
      local typst = formula(math.text, displayed)
      return pandoc.RawInline("typst", displayed and "#displayed[" .. typst .. "];" or typst)
    end,
  })
end
