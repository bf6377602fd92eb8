-- Word, Typst and the like can't fold an answer away. There, each question and exercise is numbered,
-- and its answer goes to the end under the same number.

local HELD = { answer = true, solution = true, hint = true }
-- Quarto reads `::: {.solution}` as a kind of proof. One that is in no question stays where it is.
local PROOF = "worked-solution"

local function is_html(block) return block.t == "RawBlock" and block.format == "html" end

local function is_held(block)
  return block.t == "Div" and block.classes:find_if(function(class) return HELD[class] end) ~= nil
end

local function opens_an_answer(block)
  local classes = is_html(block) and block.text:match("^%s*<details[^>]-class=[\"']([^\"']*)")
  for class in (classes or ""):gmatch("%S+") do
    if HELD[class] then return true end
  end
  return false
end

-- A fold is two raw blocks and whatever lies between them. This makes a div of each answer's.
local function folds_as_divs(blocks)
  local written, answer, depth = pandoc.Blocks({}), nil, 0
  for _, block in ipairs(blocks) do
    if not answer and opens_an_answer(block) then
      answer = pandoc.Div({}, { class = "answer" })
      written:insert(answer)
    end
    if answer and is_html(block) then
      depth = depth + select(2, block.text:gsub("<details", "")) - select(2, block.text:gsub("</details>", ""))
      if depth <= 0 then answer, depth = nil, 0 end
    else
      (answer and answer.content or written):insert(block)
    end
  end
  return written
end

local function answers_last(document)
  local counts, answers = {}, pandoc.Blocks({})

  local function numbered(task, kind)
    counts[kind] = (counts[kind] or 0) + 1
    -- A heading stays on one page with what follows it.
    local label = pandoc.Header(4, ("%s %d"):format(kind, counts[kind]), { class = "unnumbered unlisted" })
    local held = pandoc.Blocks({})
    local asked = task.content:walk({
      traverse = "topdown",
      Div = function(div)
        if not (is_held(div) or div.classes:includes(PROOF)) then return nil end
        held:extend(div.content)
        return {}, false
      end,
    })
    if #held > 0 then answers:extend({ label }):extend(held) end
    task.content = pandoc.Blocks(label) .. asked
    return task, false
  end

  document.blocks = document.blocks:walk({ Blocks = folds_as_divs }):walk({
    traverse = "topdown",
    Div = function(div)
      if div.classes:includes("lab") then
        -- The number takes the place of the word that the exercise opens with.
        local title = div.content[1]
        if title and title.t == "Para" and title.content[1].t == "Strong" then title.content:remove(1) end
        return numbered(div, "Exercise")
      end
      if div.classes:includes("question") then return numbered(div, "Question") end
      -- An `ask` outside any question's div, and an answer with nothing round it.
      if div.content:find_if(is_held) then return numbered(div, "Question") end
      if is_held(div) then return numbered(pandoc.Div(div), "Question") end
    end,
  })
  if #answers == 0 then return document end
  local top = 2
  document.blocks:walk({ Header = function(header) top = math.min(top, header.level) end })
  document.blocks:insert(pandoc.Header(top, "Answers", { class = "unnumbered" }))
  document.blocks:extend(answers)
  return document
end

local function marked(proof)
  if proof.type == "Solution" then return pandoc.Div(proof.div, { class = PROOF }) end
end

-- A figure arrives inside its address, which GitHub and LaTeX don't read.
local function as_a_file(image)
  if not image.src:find("^data:image/png") then return nil end
  local kind, png = pandoc.mediabag.fetch(image.src)
  image.src = pandoc.utils.sha1(png) .. ".png"
  pandoc.mediabag.insert(image.src, kind, png)
  return image
end

-- On a page, styles hide one of these and mark the other.
local function on_paper(element)
  if element.classes:includes("screen-only") then return {} end
  if not element.classes:includes("mistake") then return nil end
  local label = pandoc.Inlines({ pandoc.Strong("×\u{a0}Wrong:"), pandoc.Space() })
  return element.t == "Span" and label .. element.content or { pandoc.Para(label), element }
end

if not quarto.doc.is_format("html") then
  return {
    { Proof = marked, Image = as_a_file, Div = on_paper, Span = on_paper },
    { Pandoc = answers_last },
  }
end

-- The library sends a few styles with each result, for a site that lacks the extension's.
return {
  RawBlock = function(raw)
    if raw.text:find('^<style class="worked%-fallback">') then return {} end
  end,
}
