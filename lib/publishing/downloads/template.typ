// The look of handouts and worksheets. typst.py defines `tones` above this and calls the rest.

#let tint(tone) = tone.lighten(90%)
#let hairline = 0.5pt + tones.rule
#let rule = line(length: 100%, stroke: hairline)
#let note(body) = text(size: 0.9em, fill: tones.muted, body)
#let run-in(body) = block(width: 100%, sticky: true, below: 0.8em, strong(body))
#let section-number(body) = text(fill: tones.accent, body) + h(0.3em)
#let page-break(_) = pagebreak(weak: true)
#let aside(body) = h(1fr) + text(weight: "regular", note(body))
#let footer(body) = block(above: 2em, width: 100%, stroke: (top: hairline), inset: (top: 0.7em), note(body))
#let turn-to(target, body) = link(target, [#body, page~#context counter(page).at(target).first()])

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
#let reply(body) = block(width: 100%, above: 1.8em, below: 1.5em, body)
#let task(body) = together(block(width: 100%, inset: 10pt, stroke: hairline, radius: 3pt, body))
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
#let picture(source, width: 0pt, ..options) = layout(room => {
  let sized(width) = image(source, width: width, ..options)
  let width = calc.min(width, room.width)
  let factor = calc.min(1, tallest-picture / measure(sized(width)).height)
  align(center, sized(factor * width))
})
#let panels(..drawings) = {
  let count = drawings.pos().len()
  let columns = if calc.rem(count, 3) == 0 { 3 } else { calc.min(2, count) }
  grid(columns: (1fr,) * columns, gutter: 8pt, align: bottom, ..drawings)
}
#let captioned(body) = pad(x: 2em, align(center, block(align(left, note(body)))))
#let pictured(caption, body) = block(width: 100%, breakable: false, above: 1.4em, below: 1.4em, {
  body
  captioned(caption)
})
#let still = pictured.with[On the course website, you can move this figure.]
#let tabled(caption, body) = {
  block(width: 100%, sticky: true, above: 1.4em, below: 0.6em, captioned(caption))
  body
}
#let number-width(digits) = digits * 0.52em + 1.5em
// `letters` is the length of a row that can't wrap any further. Type shrinks until that fits.
#let data(columns, letters, rows, head, body) = layout(room => {
  set text(size: calc.min(10pt, room.width / (0.52 * letters + 1.4 * columns.len())))
  let header = head.map(cell => {
    let (body, ..options) = cell.fields()
    table.cell(..options, strong(body))
  })
  let ruled = 0.6pt + tones.ink
  align(center, block(breakable: rows > 16, table(
    columns: columns,
    inset: (x: 0.7em, y: 0.45em),
    stroke: (_, row) => (bottom: if row == 0 and head != () { ruled } else { hairline }),
    table.header(..header),
    ..body,
  )))
})

// Worksheets

#let blank(width) = box(width: width, stroke: (bottom: 0.5pt + tones.muted))
#let name-line(_) = block(above: 1.6em)[Name #blank(3fr) #h(1em) Date #blank(1fr)]
#let room(_) = v(1fr)

// The page

#let running-title = state("running-title")

#let handout(title: "", author: "", paper: "a4", lang: "en", body) = {
  // With no date in it, the same source always gives the same file.
  set document(title: title, author: if author == "" { () } else { author }, date: none)
  set text(font: "Libertinus Serif", size: 11pt, fill: tones.ink, lang: lang)
  set smartquote(enabled: false)
  set par(leading: 0.62em, spacing: 1em)
  set list(indent: 0.5em)
  set enum(indent: 0.5em)
  set page(
    paper: paper,
    margin: (x: 2.3cm, top: 2.2cm, bottom: 2.4cm),
    footer: context note[#running-title.get() #h(1fr) #counter(page).display()],
  )
  show heading: set block(above: 1.6em, below: 0.9em)
  show heading.where(level: 2): set text(size: 14pt)
  show heading.where(level: 3): set text(size: 12pt)
  show link: set text(fill: tones.accent)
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
    show heading: set text(size: 22pt)
    show heading: set block(below: 0.6em)
    body
  },
)
