import {
  Document,
  ExternalHyperlink,
  Footer,
  ImageRun,
  type INumberingOptions,
  type IStylesOptions,
  Packer,
  PageNumber,
  Paragraph,
  type ParagraphChild,
  Table,
  TableCell,
  TableRow,
  TextRun,
} from 'docx'
import { type Block, blocksOf, COLOURS, fitted, type Source, type Span, sharesOf, type TableBlock } from './content.ts'
import { eastAsian } from './fonts.ts'

/** A4 within margins of an inch, in twentieths of a point and in pixels. */
const TEXT_WIDTH = 9026
const PICTURE = { width: 600, height: 760 }
const INDENT = 420
const MAX_LEVEL = 8
const LINE = { style: 'single', size: 4, color: COLOURS.line } as const
const HEADINGS = ['Heading1', 'Heading2', 'Heading3', 'Heading4', 'Heading5', 'Heading6'] as const

function runsOf(spans: readonly Span[], bold = false): ParagraphChild[] {
  return spans.flatMap((span): ParagraphChild[] => {
    const style = {
      ...((bold || span.bold) && { bold: true }),
      ...(span.italic && { italics: true }),
      ...(span.strike && { strike: true }),
      ...(span.code && { font: { ascii: 'Consolas', hAnsi: 'Consolas' }, size: 20 }),
      ...(span.link && { style: 'Hyperlink' }),
    }
    const children = span.text
      .split('\n')
      .map((line, index) => new TextRun({ ...style, text: line.replaceAll('\t', '    '), break: Math.min(index, 1) }))
    return span.link ? [new ExternalHyperlink({ link: span.link, children })] : children
  })
}

function tableOf(block: TableBlock): Table {
  const widths = sharesOf(block).map((share) => Math.floor(share * TEXT_WIDTH))
  const cellOf = (spans: readonly Span[], column: number, isHead: boolean): TableCell =>
    new TableCell({
      width: { size: widths[column] ?? 0, type: 'dxa' },
      ...(isHead && { shading: { type: 'clear', fill: COLOURS.tint } }),
      children: [
        new Paragraph({
          children: runsOf(spans, isHead),
          alignment: block.align[column] ?? 'left',
          spacing: { after: 0 },
        }),
      ],
    })
  return new Table({
    width: { size: TEXT_WIDTH, type: 'dxa' },
    columnWidths: widths,
    margins: { top: 60, bottom: 60, left: 100, right: 100 },
    borders: { top: LINE, bottom: LINE, left: LINE, right: LINE, insideHorizontal: LINE, insideVertical: LINE },
    rows: block.rows.map(
      (row, index) =>
        new TableRow({
          ...(index === 0 && { tableHeader: true }),
          children: row.map((spans, column) => cellOf(spans, column, index === 0)),
        }),
    ),
  })
}

function partsOf(block: Block): (Paragraph | Table)[] {
  switch (block.type) {
    case 'heading':
      return [new Paragraph({ heading: HEADINGS[block.level - 1] ?? 'Heading6', children: runsOf(block.spans) })]
    case 'rule':
      return [new Paragraph({ border: { bottom: LINE } })]
    case 'table':
      // Word joins two tables that touch.
      return [tableOf(block), new Paragraph({ spacing: { after: 0 } })]
    case 'picture': {
      const { picture, alt } = block
      const transformation = fitted(picture, Math.min(picture.width, PICTURE.width), PICTURE.height)
      const altText = { name: 'Picture', description: alt }
      const image = new ImageRun({ type: picture.type, data: picture.data, transformation, altText })
      return [new Paragraph({ alignment: 'center', children: [image] })]
    }
    case 'text': {
      const { marker, depth, style, spans } = block
      const place = marker
        ? {
            numbering: { reference: `list${marker.list}`, level: Math.min(depth - 1, MAX_LEVEL) },
            spacing: { after: 60 },
          }
        : depth > 0 && { indent: { left: INDENT * depth } }
      return [new Paragraph({ children: runsOf(spans), ...(style !== 'plain' && { style }), ...place })]
    }
  }
}

/** Each list has a numbering of its own, or Word would count on from the one before. */
function numberingOf(blocks: readonly Block[]): INumberingOptions {
  const firsts = blocks.flatMap((block) => (block.type === 'text' && block.marker?.index === 0 ? [block.marker] : []))
  return {
    config: firsts.map(({ list, start }) => ({
      reference: `list${list}`,
      levels: Array.from({ length: MAX_LEVEL + 1 }, (_, level) => ({
        level,
        ...(start === undefined
          ? { format: 'bullet' as const, text: level % 2 ? '–' : '•' }
          : { format: 'decimal' as const, text: `%${level + 1}.`, start }),
        style: { paragraph: { indent: { left: INDENT * (level + 1), hanging: INDENT - 60 } } },
      })),
    })),
  }
}

function stylesOf(source: Source): IStylesOptions {
  const { tag, font } = eastAsian(source)
  const headings = [36, 28, 24, 22, 22, 22].map((size, index) => [
    `heading${index + 1}`,
    {
      run: { size, bold: true, color: COLOURS.accent },
      paragraph: { keepNext: true, outlineLevel: index, spacing: { before: 280, after: 120 } },
    },
  ])
  return {
    default: {
      document: {
        run: { size: 22, font: { ascii: 'Calibri', hAnsi: 'Calibri', eastAsia: font }, language: { eastAsia: tag } },
        paragraph: { spacing: { after: 140, line: 271, lineRule: 'auto' } },
      },
      ...Object.fromEntries(headings),
    },
    paragraphStyles: [
      { id: 'Normal', name: 'Normal', quickFormat: true },
      {
        id: 'quote',
        name: 'Quote',
        basedOn: 'Normal',
        run: { color: COLOURS.quiet },
        paragraph: { indent: { left: INDENT }, border: { left: { ...LINE, size: 18, space: 8 } } },
      },
      { id: 'code', name: 'Code', basedOn: 'Normal', paragraph: { shading: { type: 'clear', fill: COLOURS.shade } } },
    ],
  }
}

export function word(source: Source): Promise<Uint8Array> {
  const blocks = blocksOf(source)
  const number = new TextRun({ children: [PageNumber.CURRENT], size: 18, color: COLOURS.quiet })
  const footer = new Footer({ children: [new Paragraph({ alignment: 'center', children: [number] })] })
  return Packer.toBuffer(
    new Document({
      creator: 'dsh-parley',
      lastModifiedBy: 'dsh-parley',
      styles: stylesOf(source),
      numbering: numberingOf(blocks),
      sections: [{ footers: { default: footer }, children: blocks.flatMap(partsOf) }],
    }),
  )
}
