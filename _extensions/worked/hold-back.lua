-- Leaves out what readers must not see, so that no format ever has it: the text of an unpublished
-- page, the code of a question, and whatever `solutions: false` holds back.

local read_record = require("./record")

local SECRET = pandoc.List { "answer", "solution", "hint", "question-data", "practice-data" }
local QUESTION_CALLS = { "ask", "choose", "option", "written" }
-- If a render stops halfway, no hook runs, and its pages keep this.
local UNCHECKED = [[<style id="unchecked">
body > * { display: none !important; }
body::before { content: "This page wasn't checked, as its render failed. Render again."; }
</style>]]

local function has_class(content, class)
  local found = false
  local function look(element) found = found or element.classes:includes(class) end
  content:walk { Div = look }
  return found
end

local function without_code(div)
  return div:walk {
    CodeBlock = function(code) return code.classes:includes("cell-code") and {} or nil end,
  }
end

-- A question's code holds its answer.
local question_code = {
  Div = function(div)
    local is_practice = div.classes:includes("cell") and has_class(div.content, "practice")
    if div.classes:includes("question") or is_practice then return without_code(div) end
  end,
}

local function is_secret(classes)
  return classes:find_if(function(class) return SECRET:includes(class) end) ~= nil
end

-- Jupyter has already saved a plot that stands in an answer, and Quarto would publish its folder.
-- It would also bring the plot back from the frozen results, for the page's next format.
local function delete_plots(element)
  local project, folder = quarto.project.directory, pandoc.path.directory(quarto.doc.input_file)
  local frozen = pandoc.path.join { project, "_freeze", pandoc.path.make_relative(folder, project) }
  pandoc.Div({ element }):walk {
    Image = function(image)
      local page, plot = image.src:match("^([^/]+)_files/(.+)")
      if page then
        os.remove(pandoc.path.join { folder, image.src })
        os.remove(pandoc.path.join { frozen, page, plot })
      end
    end,
  }
end

local function tag_classes(attributes)
  local classes = pandoc.List {}
  local _, quoted = attributes:match([=[%f[%w-]class%s*=%s*(["'])(.-)%1]=])
  local value = quoted or attributes:match("%f[%w-]class%s*=%s*([%w-]+)") or ""
  for class in value:gmatch("%S+") do classes:insert(class) end
  return classes
end

-- Pandoc doesn't nest raw HTML, so a secret element can begin in one item and end in a later one.
local function without_secret_html(items)
  local kept, open_tag, depth = pandoc.List {}, nil, 0
  for _, item in ipairs(items) do
    if (item.t == "RawBlock" or item.t == "RawInline") and item.format:match("^html") then
      local text, from = "", 1
      for first, slash, tag, attributes, after in item.text:gmatch("()<(/?)(%a[%w-]*)([^<>]*)>()") do
        if tag:lower() == open_tag then
          depth = depth + (slash == "" and 1 or -1)
          if depth == 0 then open_tag, from = nil, after end
        elseif not open_tag and slash == "" and is_secret(tag_classes(attributes)) then
          text, open_tag, depth = text .. item.text:sub(from, first - 1), tag:lower(), 1
        end
      end
      item.text = open_tag and text or text .. item.text:sub(from)
      if item.text ~= "" then kept:insert(item) end
    elseif open_tag then
      delete_plots(item)
    else
      kept:insert(item)
    end
  end
  return kept
end

local function unless_secret(element)
  if is_secret(element.classes) then
    delete_plots(element)
    return {}
  end
  -- Without its source, a practice question is an ordinary one, and isn't offered for review.
  element.attributes["data-practice"] = nil
  return element
end

local solutions = {
  Div = unless_secret,
  Span = unless_secret,
  Blocks = without_secret_html,
  Inlines = without_secret_html,
  CodeBlock = function(code)
    local function calls(name) return code.text:find("%f[%w_]" .. name .. "%(") end
    local sets_a_key = pandoc.List(QUESTION_CALLS):find_if(calls)
    if is_secret(code.classes) or (sets_a_key and code.classes:includes("cell-code")) then
      return {}
    end
  end,
}

local function add_to_head(html)
  if quarto.doc.is_format("html:js") then quarto.doc.include_text("in-header", html) end
end

function Pandoc(doc)
  local record = read_record()
  if not (record and record.watched) then return nil end
  add_to_head(UNCHECKED)
  if record.skipped ~= "" then
    delete_plots(pandoc.Div(doc.blocks))
    doc.blocks = pandoc.Blocks("This page is left out, as " .. record.skipped .. ".")
    for _, key in ipairs { "subtitle", "description", "abstract" } do doc.meta[key] = nil end
    doc.meta.title, doc.meta.pagetitle = "Not published", "Not published"
    return doc
  end
  doc = doc:walk(question_code)
  if record.holds_solutions then
    add_to_head('<meta name="solutions" content="held back">')
    doc = doc:walk(solutions)
  end
  return doc
end
