import { commonMark, type Markup, plainText } from '../../core/text/markup.ts'

/** An address comes first so that it is passed over: a backslash in it would become part of the link. */
const SPECIAL = /(https?:\/\/[^\s<]+)|[\\*_`]|~(?=~)|(?<=~)~|\|(?=\|)|(?<=\|)\||\](?=\()|(?<=^ *)(?:[#>]|-(?=#))/gm

/** Discord's Markdown. It has no tables, no rules, and three sizes of heading. */
export const markup: Markup = {
  ...commonMark,
  text: (value) => value.replace(SPECIAL, (found, address) => address ?? `\\${found}`),
  code(code, info) {
    const [, language = '', rest = ''] = /^([\w+#.-]*)\s*(.*)$/s.exec(info) ?? []
    // Any three backticks end a block, however long its fence. A zero-width space keeps them apart.
    const body = code.replace(/`{3,}/g, (run) => [...run].join('\u200b'))
    return `${rest && `${markup.text(rest)}\n`}\`\`\`${language}\n${body}\n\`\`\``
  },
  heading: (inner, depth) => commonMark.heading(inner, Math.min(depth, 3)),
  link: (inner, url) =>
    /^https?:\/\/[^\s<>]+$/.test(url) ? `[${inner}](<${url}>)` : inner + (url && ` (${markup.text(url)})`),
  rule: plainText.rule,
  table: undefined,
}
