-- Leave only the divs and spans that lib.media.notebook sets in its own way.

local KEPT = pandoc.List({ "working", "question", "line", "continued", "note", "working-title" })

local function unless_kept(element)
  local classes = element.classes:filter(function(class) return KEPT:includes(class) end)
  if #classes == 0 then return element.content end
  element.attr = pandoc.Attr("", classes)
  return element
end

-- It reads nothing that is indented, so there a line of working just ends in a break.
local function flattened(element)
  return element:walk({
    Div = function(div) return div.content end,
    Span = function(span) return span.content .. (span.classes:includes("line") and { pandoc.LineBreak() } or {}) end,
  })
end

return {
  { Div = unless_kept, Span = unless_kept },
  { BulletList = flattened, OrderedList = flattened, BlockQuote = flattened, Note = flattened },
}
