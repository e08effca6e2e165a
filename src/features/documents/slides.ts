import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import PptxGenJS from 'pptxgenjs'
import { widthOf } from '../../core/text/words.ts'
import { blocksOf, COLOURS, fitted, type Source, type Span, type TextBlock, textOf } from './content.ts'
import { eastAsian } from './fonts.ts'
import { BODY, GAP, INDENT_POINTS, type Page, type Piece, POINTS, pagesOf } from './layout.ts'

type Run = PptxGenJS.default.TextProps
type Style = PptxGenJS.default.TextPropsOptions

function runsOf(spans: readonly Span[], base: Style): Run[] {
  return (spans.length > 0 ? spans : [{ text: ' ' }]).flatMap((span: Span) =>
    span.text.split('\n').map((text, index) => ({
      text: text || (index > 0 ? '\u200b' : ''),
      options: {
        ...base,
        ...(span.bold && { bold: true }),
        ...(span.italic && { italic: true }),
        ...(span.strike && { strike: 'sngStrike' as const }),
        ...(span.code && { fontFace: 'Consolas' }),
        ...(span.link && { hyperlink: { url: span.link } }),
        ...(index > 0 && { softBreakBefore: true }),
      },
    })),
  )
}

/** `startAt` is where its list takes up counting on this slide. */
function paragraphOf({ spans, style, depth, marker }: TextBlock, base: Style, startAt: number): Run[] {
  const runs = runsOf(spans, {
    ...base,
    fontSize: style === 'code' ? POINTS.code : POINTS.text,
    ...(style === 'quote' && { italic: true, color: COLOURS.quiet }),
  })
  const counted = marker?.start !== undefined && { type: 'number', numberStartAt: startAt }
  const bullet = marker ? { indent: INDENT_POINTS, ...counted } : false
  Object.assign(runs[0]?.options ?? {}, {
    bullet,
    indentLevel: Math.min(Math.max(0, depth - 1), 8),
    paraSpaceBefore: 4,
    paraSpaceAfter: 4,
  })
  Object.assign(runs.at(-1)?.options ?? {}, { breakLine: true })
  return runs
}

function textRuns(blocks: readonly TextBlock[], base: Style): Run[] {
  return blocks.flatMap((block) => {
    const first = blocks.find(({ marker }) => marker && marker.list === block.marker?.list)?.marker
    return paragraphOf(block, base, (first?.start ?? 1) + (first?.index ?? 0))
  })
}

function addTable(
  slide: PptxGenJS.default.Slide,
  { table, shares, heights }: Piece & { type: 'table' },
  y: number,
  base: Style,
): void {
  const rows = table.rows.map((row, index) =>
    row.map((spans, column) => ({
      text: runsOf(spans, { ...base, fontSize: POINTS.table, ...(index === 0 && { bold: true }) }),
      options: { align: table.align[column] ?? 'left', ...(index === 0 && { fill: { color: COLOURS.tint } }) },
    })),
  )
  slide.addTable(rows as PptxGenJS.default.TableRow[], {
    x: BODY.x,
    y,
    w: BODY.w,
    colW: shares.map((share) => share * BODY.w),
    rowH: heights,
    valign: 'middle',
    border: { type: 'solid', pt: 0.75, color: COLOURS.line },
  })
}

function addPictures(slide: PptxGenJS.default.Slide, { pictures, width: taken }: Page): void {
  const each = (BODY.w - taken) / pictures.length
  for (const [index, { picture, alt }] of pictures.entries()) {
    const { width, height } = fitted(picture, Math.min(each - GAP, picture.width / 48), BODY.h)
    slide.addImage({
      data: `image/${picture.type === 'jpg' ? 'jpeg' : picture.type};base64,${Buffer.from(picture.data).toString('base64')}`,
      altText: alt,
      x: BODY.x + taken + each * index + (each - width) / 2,
      y: BODY.y + (taken > 0 ? 0 : (BODY.h - height) / 2),
      w: width,
      h: height,
    })
  }
}

function defineMasters(deck: PptxGenJS.default): void {
  const holder = (name: string, type: 'title' | 'body', options: object): object => ({
    placeholder: { options: { name, type, x: BODY.x, w: BODY.w, align: 'left', ...options }, text: '' },
  })
  const masters = {
    cover: {
      background: { color: COLOURS.accent },
      objects: [holder('title', 'title', { y: 1.6, h: 2.4, bold: true, color: 'FFFFFF', valign: 'bottom' })],
    },
    content: {
      slideNumber: { x: 12.3, y: 6.95, fontSize: 11, color: COLOURS.quiet },
      objects: [
        holder('title', 'title', { y: 0.35, h: 0.95, bold: true, color: COLOURS.accent, valign: 'middle' }),
        { rect: { x: 0, y: 0.55, w: 0.18, h: 0.55, fill: { color: COLOURS.accent } } },
      ],
    },
  }
  for (const [title, master] of Object.entries(masters))
    deck.defineSlideMaster({ title, ...master } as PptxGenJS.default.SlideMasterProps)
}

/**
 * The library repeats a paragraph's properties before each of its runs, where the format allows them once, and
 * readers then lose the bullet. It also has no setting for the theme's East Asian font.
 */
function mended(deck: Uint8Array, font: string): Uint8Array {
  const parts = unzipSync(deck)
  for (const [name, bytes] of Object.entries(parts)) {
    if (!/^ppt\/(slides|theme)\/[^/]+\.xml$/.test(name)) continue
    const xml = strFromU8(bytes)
      .replace(/(?<!<a:p>)<a:pPr\b[^>]*?(?:\/>|>.*?<\/a:pPr>)/gs, '')
      .replaceAll('<a:ea typeface=""/>', `<a:ea typeface="${font}"/>`)
    parts[name] = strToU8(xml)
  }
  return zipSync(Object.fromEntries(Object.entries(parts).filter(([name]) => !name.endsWith('/'))))
}

export async function slides(source: Source): Promise<Uint8Array> {
  const { tag, font } = eastAsian(source)
  const pages = pagesOf(blocksOf(source))
  // Its types describe a CommonJS module, and what is bundled is its ES one.
  const deck = new (PptxGenJS as unknown as typeof PptxGenJS.default)()
  Object.assign(deck, { layout: 'LAYOUT_WIDE', author: 'dsh-parley', company: '', subject: '' })
  deck.title = textOf(pages[0]?.title ?? [])
  deck.theme = { headFontFace: 'Calibri', bodyFontFace: 'Calibri' }
  defineMasters(deck)
  for (const page of pages) {
    const title = textOf(page.title)
    const words = title + JSON.stringify(page.pieces)
    const base: Style = widthOf(words) > words.length ? { lang: tag } : {}
    const slide = deck.addSlide({ masterName: page.isCover ? 'cover' : 'content' })
    const fontSize = (page.isCover ? 42 : 30) * (widthOf(title) > 50 ? 0.7 : 1)
    slide.addText([{ text: title || ' ', options: { ...base, fontSize } }], { placeholder: 'title' })
    let y: number = page.isCover ? 4.2 : BODY.y
    for (const piece of page.pieces) {
      if (piece.type === 'table') addTable(slide, piece, y, base)
      else {
        const runs = textRuns(piece.blocks, { ...base, color: page.isCover ? COLOURS.tint : '222222' })
        slide.addText(runs, { x: BODY.x, y, w: page.width, h: piece.height, valign: 'top' })
      }
      y += piece.height + (piece.type === 'table' ? GAP : 0)
    }
    addPictures(slide, page)
  }
  return mended((await deck.write({ outputType: 'uint8array' })) as Uint8Array, font)
}
