import type { Markup } from '../../core/text/markup.ts'
import { isRefusal } from './api.ts'

const escaped = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')

/**
 * Telegram finds @names in any text outside code, even across tags. A word joiner breaks a name unseen, but
 * it would break an address too, so there the sign is percent-encoded. An e-mail address is no mention.
 */
function withoutPings(text: string): string {
  const sign = /(?<![A-Za-z0-9])@(?=\w|$)/g
  return text.replace(/https?:\/\/[\w./@%?=&#~+-]+/g, (url) => url.replace(sign, '%40')).replace(sign, '@\u2060')
}

const text = (value: string): string => escaped(withoutPings(value))
const inlineCode = (code: string): string => `<code>${escaped(code)}</code>`

export const markup: Markup = {
  text,
  strong: (inner) => `<b>${inner}</b>`,
  emphasis: (inner) => `<i>${inner}</i>`,
  strike: (inner) => `<s>${inner}</s>`,
  inlineCode,
  code(code, info) {
    const isLanguage = /^[\w+#.-]+$/.test(info)
    const body = isLanguage ? `<code class="language-${info}">${escaped(code)}</code>` : escaped(code)
    // Telegram refuses a message that is all tags.
    return [!isLanguage && text(info), code.trim() && `<pre>${body}</pre>`].filter(Boolean).join('\n')
  },
  heading: (inner) => `<b>${inner}</b>`,
  // Quotes cannot be nested.
  quote: (inner) => inner && `<blockquote>${inner.replace(/<\/?blockquote>/g, '')}</blockquote>`,
  // A link to `tg://user` is a mention, and Telegram drops addresses that it does not know.
  link: (inner, url) =>
    /^https?:\/\//i.test(url)
      ? `<a href="${escaped(url).replaceAll('"', '&quot;')}">${inner}</a>`
      : inner + (url && ` (${inlineCode(url)})`),
  bullet: '•',
  rule: '――――――',
}

function toPlain(html: string): string {
  const bare = html
    .replace(/<a href="([^"]*)">(.*?)<\/a>/gs, '$2 ( $1 )')
    .replace(/<[^>]*>/g, '')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replaceAll('&quot;', '"')
    .replaceAll('&amp;', '&')
  // Names that were safe inside code no longer are.
  return withoutPings(bare)
}

/** Makes `request` with the HTML, and again with its plain text if Telegram cannot make sense of it. */
export async function formatted<T>(
  html: string,
  request: (content: { text: string; parse_mode?: 'HTML' }) => Promise<T>,
): Promise<T> {
  try {
    return await request({ text: html, parse_mode: 'HTML' })
  } catch (error) {
    if (!isRefusal(error, /can't parse entities|ENTIT(Y|IES)_/i)) throw error
    return request({ text: toPlain(html) })
  }
}
