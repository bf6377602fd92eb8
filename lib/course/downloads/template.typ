// The look of handouts and worksheets. paper.lua writes the calls, and typst.py the settings.

#let settings = json("settings.json")
#let tones = settings.tones.pairs().map(((name, hex)) => (name, rgb(hex))).to-dict()
#let tone(name) = tones.at(name, default: tones.ink)
#let tint(tone) = tone.lighten(90%)
#let hairline = 0.5pt + tones.rule
#let horizontalrule = line(length: 100%, stroke: hairline)
#let note(body) = text(size: 0.9em, fill: tones.muted, body)
#let run-in(body) = block(width: 100%, sticky: true, below: 0.8em, strong(body))
#let section-number(body) = text(fill: tones.accent, body) + h(0.3em)
#let page-break(_) = pagebreak(weak: true)
#let footer(body) = block(above: 2em, width: 100%, stroke: (top: hairline), inset: (top: 0.7em), note(body))
#let toned(tone, body) = metadata(tone) + text(fill: tone, body)

// Links

#let anchor(name, body) = [#metadata(none)#label(name)#body]
#let jump(name, body) = context {
  let targets = query(label(name))
  if targets == () { body } else { link(targets.first().location(), body) }
}
#let turn-to(name, body) = note(context for target in query(label(name)) {
  link(target.location(), [#body, page~#target.location().page()])
})

// Boxes

// Keep a box on one page, unless that would leave much of the page before it blank.
#let together(body) = layout(room => block(
  breakable: measure(body, width: room.width).height > 260pt,
  body,
))
#let panel(edge: tones.rule, body) = together(block(
  width: 100%,
  inset: 10pt,
  fill: tones.panel,
  stroke: (left: 2pt + edge),
  body,
))
#let verdict(body) = text(fill: tones.bad, body)
#let tab-pane(body) = block(width: 100%, inset: (left: 10pt, y: 2pt), stroke: (left: hairline), body)
#let task(name, folded, body) = together(block(width: 100%, inset: 10pt, stroke: hairline, radius: 3pt, {
  run-in(anchor(name, name))
  body
  parbreak()
  turn-to(name + " answered", folded)
}))
#let reply(name, folded, body) = block(width: 100%, above: 1.8em, below: 1.5em, {
  run-in(anchor(name + " answered")[#folded to #lower(name) #h(1fr) #turn-to(name, name)])
  body
})
#let writing-lines(_) = block(above: 0.3em, grid(
  columns: 1fr,
  rows: (8mm,) * 6,
  stroke: (bottom: 0.5pt + tones.muted),
  [],
))
#let side-by-side(shares, ..cells) = grid(columns: shares.map(n => n * 1fr), gutter: 1em, ..cells)
#let printed(body) = {
  set text(fill: tones.muted)
  block(above: 0.5em, body)
}

// Derivations

#let reasons = 27%
#let widest-term = 270pt

// The base of an attachment is one piece, so a line can't break inside it.
#let term = math.attach
#let figures = text.with(font: "New Computer Modern Math", weight: 450, spacing: 78%)
#let fit(body) = context {
  let factor = calc.min(1, widest-term / calc.max(measure(body).width, 1pt))
  set text(size: factor * 1em)
  if body.block { box(baseline: 50% - 0.25em, body) } else { term(body) }
}
#let spaced(hang, body) = {
  // Otherwise a fraction may reach into the lines above and below.
  show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
  par(leading: 0.7em, hanging-indent: hang, body)
}
#let opening(body) = spaced(2.4em, body)
#let continued(body) = spaced(2.4em, h(1.2em) + body)
#let displayed(body) = block(width: 100%, above: 1.1em, below: 1.1em, align(center, spaced(0pt, body)))
#let step(lines, why, body) = block(breakable: lines > 10, above: 1.3em, grid(
  columns: (reasons, 1fr),
  column-gutter: 1em,
  align: if lines > 1 { top } else { horizon },
  note(why),
  {
    set par(spacing: 0.7em)
    body
  },
))
#let working(tone, lines, body) = block(
  breakable: lines > 5,
  width: 100%,
  above: 1.3em,
  below: 1.3em,
  inset: (left: 10pt, y: 4pt),
  stroke: (left: 2pt + tone),
  {
    show strong: set text(fill: tone)
    body
  },
)

// Figures and tables

#let tallest-picture = 600pt
#let pixel = 0.78em / 11
#let picture(file, side, alt: none, width: auto, height: auto) = layout(room => {
  let shape = measure(image(file, width: 100pt))
  let aspect = shape.width / shape.height
  let wanted = if width != auto { width } else if height != auto { aspect * height } else { 480 * pixel }
  let wanted = if type(wanted) == ratio { wanted * room.width } else { wanted.to-absolute() }
  align(side, image(file, alt: alt, width: calc.min(wanted, room.width, aspect * tallest-picture)))
})
#let panels(..drawings) = {
  let count = drawings.pos().len()
  let columns = if calc.rem(count, 3) == 0 { 3 } else { calc.min(2, count) }
  grid(columns: (1fr,) * columns, gutter: 8pt, align: bottom, ..drawings)
}
#let caption(body) = block(width: 100%, sticky: true, below: 0.6em, inset: (x: 2em), {
  align(center, block(align(left, note(body))))
})
#let pictured(body) = block(width: 100%, above: 1.4em, below: 1.4em, layout(room => block(
  width: 100%,
  breakable: measure(body, width: room.width).height > 600pt,
  body,
)))
#let still(body) = pictured(body + caption[On the course website, you can move this figure.])
#let tabled(body) = block(width: 100%, above: 1.4em, body)
#let ruled = 0.6pt + tones.ink
#let parts(it) = if it.has("children") { it.children } else if it.has("body") { (it.body,) } else { () }
// An operator such as ln has a text too, but that is content.
#let longest-word(it) = if type(it.at("text", default: none)) == str {
  calc.max(..it.text.split(" ").map(word => word.clusters().len()))
} else if it.func() == math.equation {
  parts(it.body).map(longest-word).sum(default: 1)
} else {
  calc.max(1, ..parts(it).map(longest-word))
}
#let tones-in(it) = if it.func() == metadata { (it.value,) } else { parts(it).map(tones-in).flatten() }
#let bold-cell(cell) = {
  let (body, ..options) = cell.fields()
  table.cell(..options, strong(body))
}
// A table as Pandoc writes it, set again. A row takes the tint of a coloured word in it.
#let data(it, total: false) = {
  let (columns, children, align: sides) = it.body.body.fields()
  let count = if type(columns) == int { columns } else { columns.len() }
  let header = children.filter(child => child.func() == table.header).map(parts).flatten()
  let cells = children.filter(child => child.func() == table.cell)
  let headers = calc.ceil(header.map(cell => cell.at("colspan", default: 1)).sum(default: 0) / count)
  let rows = (header + cells).chunks(count)
  let fills = rows.map(row => row.map(tones-in).flatten().map(tint).at(0, default: none))
  let total = total and cells.len() >= count
  let rule-over = if total { rows.len() - 1 }
  let sized(size) = align(center, block(breakable: rows.len() > 16, {
    set text(size)
    table(
      columns: count,
      align: sides.map(side => horizon + if side == auto { left } else { side }),
      inset: (x: 0.7em, y: 0.45em),
      stroke: (_, y) => (bottom: if y + 1 in (headers, rule-over) { ruled } else { hairline }),
      fill: (_, y) => fills.at(y, default: none),
      table.header(..header.map(bold-cell)),
      ..if total { cells.slice(0, -count) + cells.slice(-count).map(bold-cell) } else { cells },
    )
  }))
  // The width in ems of a row that can't wrap any further. Type shrinks until that fits.
  let needed = range(count).map(x => {
    1.4 + 0.52 * calc.max(..rows.map(row => longest-word(row.at(x, default: []))))
  }).sum()
  let shown = if needed < 20 { sized(1em / 1.1) } else {
    layout(room => sized(calc.min(text.size / 1.1, room.width / needed)))
  }
  if it.caption == none { shown } else { tabled(caption(it.caption.body) + shown) }
}
#let sum-table(body) = {
  show figure.where(kind: table): data.with(total: true)
  body
}

// Worksheets

#let blank(width) = box(width: width, stroke: (bottom: 0.5pt + tones.muted))
#let name-line(_) = block(above: 1.6em, below: 1.8em)[Name #blank(3fr) #h(1em) Date #blank(1fr)]
#let new-leaf(_) = pagebreak(weak: true, to: "odd")
// A question with room to work under it: two to a page at most, and they share what is left.
#let room(body) = {
  layout(page => {
    let needed = measure(body, width: page.width).height + 3cm
    let fits = needed < page.height - 4cm
    block(width: 100%, breakable: not fits, {
      body
      v(if fits { 3cm + calc.max(0pt, 0.35 * page.height - needed) } else { 6cm })
    })
  })
  v(1fr)
}

// The page

#let margin = (x: 2.3cm, top: 2.2cm, bottom: 2.4cm)
#let running-title = state("running-title")

// A part that would end on a nearly empty sheet is set tighter until it doesn't, and failing
// that looser. Typst lays a document out until it settles, so each round sees how the last ended.
#let trials = (0, 0.5, 1.3, -0.6)
#let nearly-empty = 25%
#let fitted(name, body) = context {
  let trial = 0
  for end in query(label(name + " ends")) {
    let (page: last, y) = end.location().position()
    let spills = last > here().page() and y - margin.top < nearly-empty * (end.value.height - 2 * margin.top)
    trial = calc.min(end.value.trial + int(spills), trials.len() - 1)
  }
  let tight = trials.at(trial)
  set page(margin: (..margin, top: margin.top - tight * 4mm, bottom: margin.bottom - tight * 4mm))
  set text(size: (1 - 0.07 * tight) * 11pt)
  set par(leading: (0.62 - 0.06 * tight) * 1em, spacing: (1 - 0.1 * tight) * 1em)
  body
  [#metadata((trial: trial, height: page.height))#label(name + " ends")]
}
#let answers(body) = pagebreak(weak: true) + fitted("answers", heading(level: 2)[Answers] + body)

#let paper(body) = {
  let (title, author, paper, lang) = settings
  // With no date in it, the same source always gives the same file.
  set document(title: title, author: if author == "" { () } else { author }, date: none)
  set text(font: "Libertinus Serif", size: 11pt, fill: tones.ink, lang: lang)
  set smartquote(enabled: false)
  set par(leading: 0.62em, spacing: 1em)
  set list(indent: 0.5em)
  set enum(indent: 0.5em)
  set page(
    paper: paper,
    margin: margin,
    footer: context text(11pt, note[#running-title.get() #h(1fr) #counter(page).display()]),
  )
  show heading: set block(above: 1.6em, below: 0.9em)
  show heading.where(level: 2): set text(size: 14pt)
  show heading.where(level: 3): set text(size: 12pt)
  show link: set text(fill: tones.accent)
  show figure: set block(breakable: true)
  show figure.where(kind: table): data
  show quote.where(block: true): it => panel(it.body)
  show terms.item: it => run-in(it.term) + pad(left: 1.2em, it.description)
  show raw: set text(size: 8.6pt)
  show raw.where(block: true): block.with(width: 100%, inset: 8pt, fill: tones.panel, radius: 2pt)
  body
}

#let title-block(running, body) = block(
  width: 100%,
  below: 1.4em,
  inset: (bottom: 0.9em),
  stroke: (bottom: 1pt + tones.accent),
  {
    running-title.update(running)
    counter(page).update(1)
    show heading: set text(size: 22pt)
    show heading: set block(below: 0.6em)
    body
  },
)

#show: paper
