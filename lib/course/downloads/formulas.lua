-- TeX as Typst math. Pandoc translates each term; this decides where a line may break.

local OPERATORS = {
  ["+"] = "+", ["-"] = "−", ["−"] = "−", ["\\times"] = "×",
  ["="] = "=", ["≈"] = "≈", ["\\approx"] = "≈",
}
local TIE = "\u{a0}"
local SIGNS = {
  ["\\textbackslash{}"] = "\\", ["\\textasciicircum{}"] = "^", ["\\textasciitilde{}"] = "~",
  ["\\textless{}"] = "<", ["\\textgreater{}"] = ">", ["\\textbar{}"] = "|",
  ["\\,"] = "\u{2009}", ["~"] = TIE, ["{}"] = "",
}
-- Only a term with more characters than this can be wider than the page, and measuring is slow.
local SURELY_FITS = 48

-- Pandoc would refuse the signs in a table's header, or read them as markup, so it sees hex.
local function seal(words)
  words = re.gsub(words, [['\' [a-z]+ '{}' / '\' . / '{}' / '~']], function(sign)
    return SIGNS[sign] or sign:sub(2)
  end)
  local hex = words:gsub(".", function(byte) return ("%02x"):format(byte:byte()) end)
  return "\\text{sealed" .. hex .. "x}"
end

local function unseal(typst)
  return (typst:gsub("sealed(%x*)x", function(hex)
    local words = hex:gsub("..", function(byte) return string.char(tonumber(byte, 16)) end)
    return (words:gsub('[\\"]', "\\%0"))
  end))
end

local function raise(digits)
  return "^{" .. digits:gsub(utf8.charpattern, function(digit)
    return ({ ["⁻"] = "-", ["¹"] = 1, ["²"] = 2, ["³"] = 3 })[digit] or utf8.codepoint(digit) - 0x2070
  end) .. "}"
end

-- The formula without what only KaTeX knows.
local PLAIN = re.compile([[
  plain <- {~ (text / power / style -> '' / tag / bars / '\'? .)* ~}
  text  <- ('\text{' {('\' [a-z]+ '{}' / '\' [^A-Za-z] / '{}' / [^{}\$])*} '}') -> seal
  power <- ('⁻' / '⁰' / '¹' / '²' / '³' / '⁴' / '⁵' / '⁶' / '⁷' / '⁸' / '⁹')+ -> raise
  style <- '\displaystyle' / ('\textcolor' / '\htmlClass') '{' [^{}]* '}'
  tag   <- ('\tag{' {[^{}]*} '}') -> '\qquad(%1)'
  bars  <- (size? '\lvert' {~ (!shut (bars / text / power / '\'? .))* ~} shut) -> '\left|%1\right|'
  shut  <- size? '\rvert'
  size  <- ('\left' / '\right' / '\' [Bb] 'ig' [glr]*) ' '*
]], { seal = seal, raise = raise })

-- A formula cut at each operator outside all groups. A term may be empty, as in `= -3`.
local TERMS = re.compile([[
  terms <- {| {| {:sign: '' :} {:tex: piece* :} |} {| {:sign: sign :} {:tex: piece* :} |}* |}
  sign  <- [-+=] / '−' / '≈' / ('\approx' / '\times') ![a-z]
  piece <- ([_^] / '\not') ' '* sign / !sign any
  any   <- open (!close any)* close / '\' [A-Za-z]+ / '\'? .
  open  <- '{' / ('\left' / '\begin') ![a-z]
  close <- '}' / ('\right' / '\end') ![a-z]
]])
local ARITHMETIC = re.compile([[([-+0-9.(){} /] / '−' / '^2' ![0-9.] / '\times ')* !.]])

-- The terms, and the place of the relation after which they are all plain arithmetic.
-- That part is most of a derivation. Set as text, it looks the same and takes far less time.
local function parse(tex)
  tex = PLAIN:match(tex)
  local terms = tex:find("\\\\", 1, true) and { { sign = "", tex = tex } } or TERMS:match(tex)
  local cut, plain = #terms + 1, true
  for place = #terms, 1, -1 do
    local term = terms[place]
    term.sign, term.tex = OPERATORS[term.sign] or "", term.tex:match("^%s*(.-)%s*$")
    term.relation = term.sign == "=" or term.sign == "≈"
    plain = plain and #term.tex <= SURELY_FITS and ARITHMETIC:match(term.tex)
    if plain and term.relation then cut = place end
  end
  return { symbols = { table.unpack(terms, 1, cut - 1) }, figures = { table.unpack(terms, cut) } }
end

-- Arithmetic whose only plain spaces come before a relation or after an operator.
local function as_text(terms)
  local written, after_operand = "", false
  for _, term in ipairs(terms) do
    local sign = after_operand and TIE .. term.sign .. " " or term.sign
    local digits = term.tex:gsub("%^2", "²"):gsub("\\times", "×")
    written = written .. (term.relation and " " .. term.sign .. TIE or sign)
      .. digits:gsub(".", { ["{"] = "", ["}"] = "", ["-"] = "−", [" "] = TIE })
    after_operand = term.tex:find("[^(]$")
  end
  return written:sub(2)
end

-- A term that no line break can enter, and that shrinks if it is wider than the page.
local function whole(tex, typst)
  if tex:find("\\\\", 1, true) then return "#fit($ " .. typst .. " $)" end
  if #typst > SURELY_FITS then return "#fit($display(" .. typst .. ")$)" end
  local breaks = tex:find("{") and re.find(typst, "' ' ([-+] / 'times' / 'div' / 'dot.op') ' '")
  return breaks and "term(" .. typst .. ")" or typst
end

-- Translate all of a document's formulas at once, and give the function that sets one of them.
return function(document)
  local formulas, translated, wanted = {}, { [""] = "" }, pandoc.List()
  document:walk({ Math = function(math)
    formulas[math.text] = formulas[math.text] or parse(math.text)
    for _, term in ipairs(formulas[math.text].symbols) do
      if not translated[term.tex] then wanted:insert(term.tex) end
      translated[term.tex] = ""
    end
  end })
  local each = wanted:map(function(tex) return pandoc.Para(pandoc.Math("InlineMath", tex .. " ")) end)
  local written = pandoc.write(pandoc.Pandoc(each), "typst", { wrap_text = "none" })
  local results = (written .. "\n\n"):gmatch("(.-)\n\n")
  for _, tex in ipairs(wanted) do
    local typst = results():match("^%$%s*(.-)%s*%$%s*$")
    if not typst then
      io.stderr:write("The formula $", unseal(tex), "$ can't be set in a PDF. ",
        "Write it with more common TeX commands.")
      os.exit(1)
    end
    translated[tex] = whole(tex, unseal(typst))
  end
  return function(tex, full_size)
    local parts, formula = {}, formulas[tex]
    for place, term in ipairs(formula.symbols) do
      parts[place] = term.sign .. " " .. translated[term.tex]
    end
    local math = table.concat(parts, " "):match("^%s*(.-)%s*$")
    parts = { math ~= "" and (full_size and "$display(%s)$" or "$%s$"):format(math) or nil }
    if #formula.figures > 0 then table.insert(parts, '#figures("' .. as_text(formula.figures) .. '");') end
    return table.concat(parts, " ")
  end
end
