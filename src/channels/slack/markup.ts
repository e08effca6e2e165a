import { commonMark, type Markup, plainText } from '../../core/text/markup.ts'
import { toBubbles } from '../../core/text/split.ts'

/** Invisible, and enough to keep Slack from reading a mention. */
const JOINER = '\u2060'
const MENTION = /<(?=@[A-Z\d]|!(?:here|channel|everyone|group|subteam)\b)/gi

/** Code is changed only where it spells out a mention. */
const defuse = (code: string): string => code.replace(MENTION, `<${JOINER}`)

/** A backslash would become part of an address, so addresses keep their characters. */
const SYNTAX = /(https?:\/\/[^\s<>*`[\]\\]+)|[\\`*[\]]|(?<![a-z\d])_|_(?![a-z\d])|~(?=~)|&(?=#?\w+;)|^[#>]/gim

function text(value: string): string {
  return value
    .replace(SYNTAX, (found, address?: string) => address ?? `\\${found}`)
    .replace(/<(?!\s)|(?<![\w/])@(?!\s)/g, `$&${JOINER}`)
}

/** Standard Markdown, as `markdown_text` takes it. Tables are left out: on a phone they scroll sideways. */
export const markdown: Markup = {
  ...commonMark,
  table: undefined,
  text,
  inlineCode: (code) => commonMark.inlineCode(defuse(code)),
  code: (code, language) => commonMark.code(defuse(code), defuse(language)),
  link(inner, url) {
    if (!/^(https?:\/\/|mailto:)/i.test(url)) return `${inner} (${text(url)})`
    return `[${inner}](${url.replace(/[ ()<>\\]/g, (found) => `%${found.charCodeAt(0).toString(16)}`)})`
  },
}

/** For Markdown that is sent in pieces, any of which may complete a mention. Longer input only adds to the result. */
export const defuseStream = (source: string): string => source.replace(/[<@]/g, `$&${JOINER}`)

/** Rendered Markdown as the `text` of a message that has no formatting. */
export function toPlain(rendered: string): string {
  return toBubbles(rendered, { markup: plainText, size: Number.MAX_SAFE_INTEGER })
    .join('\n\n')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
}
