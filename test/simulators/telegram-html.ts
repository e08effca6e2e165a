const TAGS = new Set(['b', 'i', 'u', 's', 'code', 'pre', 'a', 'blockquote', 'tg-spoiler'])
const ENTITIES = { '&lt;': '<', '&gt;': '>', '&amp;': '&', '&quot;': '"' }

const mentionsIn = (text) => text.match(/(?<![\p{L}\p{N}_])@\w{2,32}/gu) ?? []

/** Reads a text as Telegram does: what is shown, and whom it notifies. `error` says why it cannot be parsed. */
export function readText(source, parseMode) {
  if (parseMode !== 'HTML') return { text: source.trim(), pings: mentionsIn(source) }
  const open = []
  const pings = []
  let text = ''
  let prose = ''
  for (const [piece, closing, tag] of source.matchAll(/<(\/?)([\w-]+)(?: [\w-]+="[^"<>]*")*>|&\w+;|[^<>&]+|./gs)) {
    if (tag) {
      const nested = !closing && tag === 'blockquote' && open.includes(tag)
      if (!TAGS.has(tag) || nested || (closing && open.pop() !== tag)) return { error: `unexpected ${piece}` }
      if (!closing) open.push(tag)
      pings.push(...(piece.match(/tg:\/\/user[^"]*/gi) ?? []))
      continue
    }
    if (/^[<>&]/.test(piece) && !ENTITIES[piece]) return { error: `unescaped ${piece}` }
    const shown = ENTITIES[piece] ?? piece
    text += shown
    prose += open.includes('code') || open.includes('pre') ? ' ' : shown
  }
  if (open.length > 0) return { error: `unclosed ${open.at(-1)}` }
  return { text: text.trim(), pings: [...pings, ...mentionsIn(prose)] }
}
