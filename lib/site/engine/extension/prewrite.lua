-- Write lib's derivations as HTML before Quarto's filters see them. Those walk the page some fifty
-- times, and change next to nothing in them. Whatever else they might change is left for them.

local function set(words)
  local found = {}
  for word in words:gmatch("%S+") do found[word] = true end
  return found
end

local BOXES = set("working widget practice question-body data-table")
local TAGS = set("div p span em strong ul ol li table thead tbody tr th td")
local ATTRIBUTES = set("class hidden style type data-option data-kind data-practice data-title")
-- Each stands for its whole family too, as `tone` does for `tone-model`.
local CLASSES = set([[
  working widget practice question step why line continued rule tone note verbatim run
  data sum math inline caption header odd even
]])
-- A Div with any other class or attribute, or with a label, may do something to what it holds.
local AROUND = set("cell question callout execution_count collapse")
local GAP = "<!-- gap -->"
local GAP_PATTERN = GAP:gsub("%p", "%%%0")

local options = {}
for name in pairs(set("html_math_method html_q_tags prefer_ascii wrap_text columns")) do
  options[name] = PANDOC_WRITER_OPTIONS[name]
end

-- Whether this holds only lib's own markup: no reference, link, note, shortcode or layout.
local function is_plain(html)
  for tag, attributes in html:gmatch("<(%a%w*)([^>]*)>") do
    if not TAGS[tag] then return false end
    for name, value in attributes:gmatch('([^%s=]+)="([^"]*)"') do
      if not ATTRIBUTES[name] then return false end
      for family in (name == "class" and value or ""):gmatch("([^%s-]+)%S*") do
        if not CLASSES[family] then return false end
      end
    end
  end
  return not html:find("{{&lt;", 1, true)
end

local function as_html(blocks) return pandoc.write(pandoc.Pandoc(blocks), "html", options) end

local function pass_over() return nil, false end

local function is_neutral(div)
  for _, class in ipairs(div.classes) do
    if not AROUND[class:match("[^-]*")] then return false end
  end
  for name in pairs(div.attributes) do
    if not AROUND[name] then return false end
  end
  return not div.identifier:find("-", 1, true)
end

-- All that Quarto does to a table that has no caption and no options.
local function with_classes(tbl)
  for _, row in ipairs(tbl.head.rows) do row.classes:insert("header") end
  for _, body in ipairs(tbl.bodies) do
    for n, row in ipairs(body.body) do row.classes:insert(n % 2 == 0 and "even" or "odd") end
  end
  tbl.classes:insert("caption-top")
  return tbl
end

local function prewrite(box)
  if not box.classes:find_if(function(name) return BOXES[name] end) then
    return nil, is_neutral(box)
  end
  if not is_plain(as_html({ pandoc.Div({}, box.attr) })) then return pass_over() end
  local kept = pandoc.List()
  local function keep(block)
    kept:insert(block)
    return pandoc.RawBlock("html", GAP), false
  end
  local rest = box.content:walk({
    traverse = "topdown",
    Inlines = pass_over,
    Table = with_classes,
    CodeBlock = keep,
    RawBlock = keep,
  })
  local html = as_html(rest)
  -- A gap that shares its line, as in a list, can't be cut out without changing the lines.
  local _, alone = ("\n" .. html .. "\n"):gsub("%f[^\n]" .. GAP_PATTERN .. "%f[\n]", "")
  if alone < #kept or not is_plain(html) then return nil end
  local blocks = pandoc.Blocks({})
  for piece in (html .. GAP):gmatch("\n?(.-)\n?" .. GAP_PATTERN) do
    if piece ~= "" then
      -- Quarto would read the tables back in. It drops this Div, as it has nothing else to say.
      local written = pandoc.RawBlock("html", piece)
      blocks:insert(pandoc.Div(written, { ["html-table-processing"] = "none" }))
    end
    if #kept > 0 then blocks:insert(kept:remove(1)) end
  end
  box.content = blocks
  return box, false
end

function Pandoc(page)
  return page:walk({ traverse = "topdown", Inlines = pass_over, Div = prewrite })
end
