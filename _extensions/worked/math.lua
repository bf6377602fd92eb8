-- In someone's own site, lib's formulas are kept from the site's math engine, and the hook typesets
-- them. They then look the same under any `html-math-method`, and break into lines on a phone.

local read_record = require("./record")

local OURS = pandoc.List {
  "working", "data-table", "linked", "widget", "practice", "lab", "question-answer", "question-reasons",
  "question-request", "question-options", "question-points",
}

local function for_the_hook(math)
  local kind = math.mathtype == "DisplayMath" and "display" or "inline"
  local tex = math.text:gsub("[&<>]", { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;" })
  local span = '<span class="math %s worked-math mathjax_ignore">%s</span>'
  return pandoc.RawInline("html", span:format(kind, tex))
end

local function is_from_lib(output)
  local found = false
  local function look(element)
    found = found or element.classes:find_if(function(class) return OURS:includes(class) end)
  end
  output:walk { Div = look, Span = look }
  return found
end

function Pandoc(doc)
  local course = doc.meta.worked and doc.meta.worked.course
  local is_own_site = course == false or (course and pandoc.utils.stringify(course):lower() == "no")
  local record = is_own_site and quarto.doc.is_format("html:js") and read_record()
  if not (record and record.watched) then return nil end
  return doc:walk {
    Div = function(div)
      if div.classes:includes("cell-output") and is_from_lib(div) then
        return div:walk { Math = for_the_hook }
      end
    end,
  }
end
