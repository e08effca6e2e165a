import { fenceFor } from './parse.ts'

/** How one platform spells each piece of Markdown. Arguments are already rendered, apart from code and addresses. */
export interface Markup {
  text(value: string): string
  strong(inner: string): string
  emphasis(inner: string): string
  strike(inner: string): string
  inlineCode(code: string): string
  code(code: string, language: string): string
  heading(inner: string, depth: number): string
  quote(inner: string): string
  readonly bullet: string
  readonly rule: string
  /** Without it, a link is its text followed by its address. */
  link?(inner: string, url: string): string
  /** Without it, each row becomes a few lines that name their columns. */
  table?(rows: readonly (readonly string[])[]): string
}

const same = (text: string): string => text

const prefixLines = (text: string, prefix: string): string => text.replace(/^/gm, prefix)

/** For apps that draw no Markdown. Code keeps its fence, so that it can be told from prose and copied unchanged. */
export const plainText: Markup = {
  text: same,
  strong: same,
  emphasis: same,
  // Without a marker, struck words would read as if they stood.
  strike: (inner) => `~${inner}~`,
  inlineCode: same,
  code: (code, language) => `${fenceFor(code)}${language}\n${code}\n${fenceFor(code)}`,
  heading: (inner) => `【${inner}】`,
  quote: (inner) => prefixLines(inner, '> '),
  bullet: '•',
  rule: '――――――',
}

/** No Markdown syntax at all. */
export const flatText: Markup = {
  ...plainText,
  // A language's name is noise here, but anything else on the fence's line was meant to be read.
  code: (code, info) => (/^[\w+#.-]*$/.test(info) ? '' : `${info}\n`) + code.replace(/^(?=.)/gm, '    '),
  quote: (inner) => prefixLines(inner, '│ '),
}

export const commonMark: Markup = {
  ...plainText,
  strong: (inner) => `**${inner}**`,
  emphasis: (inner) => `*${inner}*`,
  strike: (inner) => `~~${inner}~~`,
  inlineCode(code) {
    const pad = /^`|`$/.test(code) ? ' ' : ''
    return fenceFor(code, 1) + pad + code + pad + fenceFor(code, 1)
  },
  heading: (inner, depth) => `${'#'.repeat(depth)} ${inner}`,
  bullet: '-',
  rule: '---',
  table([head = [], ...body]) {
    const line = (cells: readonly string[]): string =>
      `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`
    return [line(head), line(head.map(() => '---')), ...body.map(line)].join('\n')
  },
}
