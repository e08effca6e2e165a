// Made-up inputs. The same seed gives the same ones, and `SEED` in the environment gives others.
import assert from 'node:assert/strict'
import { createCipheriv } from 'node:crypto'
import { PhotonImage } from '@cf-wasm/photon/node'

export const SEED = Number(process.env.SEED ?? 1)
assert(Number.isInteger(SEED) && SEED > 0, 'SEED must be a positive whole number')
let state = SEED

function below(limit) {
  state = (state * 48_271) % 2_147_483_647
  return state % limit
}

export const several = (count, make) => Array.from({ length: count }, (_, index) => make(index))
const pick = (choices) => choices[below(choices.length)]
const word = () => several(1 + below(3), () => pick('bdfghklnprstv') + pick('aeiou')).join('')
const hanzi = (count) => several(count, () => String.fromCodePoint(0x4e00 + below(3000))).join('')
export const words = (count) => several(count, word).join(' ')
const sentence = () => (below(3) ? `${words(4 + below(12))}. ` : `${hanzi(6 + below(10))}，${hanzi(6 + below(10))}。`)

let marks = 0
/** A word that no other input has, and that every renderer leaves alone. */
export const mark = () => `zq${++marks}qz`
export const marksIn = (text) => text.match(/zq\d+qz/g) ?? []

/** Pieces from `make`, until there are `length` characters of them. */
function filled(length, make) {
  let text = ''
  while (text.length < length) text += make()
  return text.trim()
}

const paragraph = () => `${mark()} ${several(1 + below(4), sentence).join('')}`.trim()
const row = (cell) => `| ${several(3, cell).join(' | ')} |`
const blocks = [
  paragraph,
  paragraph,
  () => `${paragraph()} **${words(2)}** \`${word()}\` [${word()}](https://example.com/${word()}) 🌱`,
  () => `## ${words(3)}\n\n${paragraph()}`,
  () => several(2 + below(5), (index) => `${index + 1}. ${mark()} ${words(6)}`).join('\n'),
  () => `\`\`\`js\n${several(2 + below(8), () => `const ${mark()} = ${word()}(${below(100)})`).join('\n')}\n\`\`\``,
  () => [row(word), row(() => '---'), ...several(2 + below(3), () => row(mark))].join('\n'),
]

export const prose = (length) => filled(length, () => `${paragraph()}\n\n`)
export const markdown = (length) => filled(length, () => `${pick(blocks)()}\n\n`)
export const page = (length) =>
  `<html><title>Page</title><nav>Menu</nav><article>${filled(length, () => `<p>${paragraph()} <a href="/${word()}">${word()}</a></p>`)}</article></html>`
export const rows = (count) => several(count, () => [mark(), words(2), below(1000), '2026-03-01'])

export const bytes = (count) =>
  createCipheriv('aes-128-ctr', Buffer.alloc(16, `${below(1e9)}`), Buffer.alloc(16)).update(Buffer.alloc(count))

/** A JPEG of a grainy gradient, which compresses about as well as a photo. */
export function photo(width) {
  const height = (width * 3) / 4
  const pixels = bytes(width * height * 4).map((grain, at) =>
    at % 4 === 3 ? 255 : (grain >> 4) + (((at >> 2) % width) * 60 * ((at % 4) + 1)) / width,
  )
  return Buffer.from(new PhotonImage(pixels, width, height).get_bytes_jpeg(80))
}

/** A LINE export of just under `size` bytes, and how many messages it holds. */
export function chatExport(size) {
  const lines = ['[LINE] Chat history in Club', 'Saved on: 2026/03/07 10:00']
  const speakers = several(30, () => words(2))
  let messages = 0
  for (let written = 0; written < size - 1000; messages++) {
    const day = new Date(Date.UTC(2015, 0, 1 + messages / 300)).toISOString().slice(0, 10).replaceAll('-', '/')
    const time = new Date((messages % 300) * 240_000).toISOString().slice(11, 16)
    lines.push(`${messages % 300 ? '' : `\n${day}(Mon)\n`}${time}\t${pick(speakers)}\t${sentence().trim()}`)
    written += Buffer.byteLength(lines.at(-1)) + 1
  }
  return { file: Buffer.from(lines.join('\n')), messages }
}
