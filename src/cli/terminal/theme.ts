import { styleText } from 'node:util'
import type { EditorTheme, MarkdownTheme } from '@earendil-works/pi-tui'
import { createEmphasize } from 'emphasize'
import { common } from 'lowlight'

type Paint = (text: string) => string

const paint =
  (format: Parameters<typeof styleText>[0]): Paint =>
  (text) =>
    styleText(format, text)

export const dim = paint('dim')
export const bold = paint('bold')
export const accent = paint('cyan')
export const good = paint('green')
export const warning = paint('yellow')

const highlighter = createEmphasize(common)

function highlightCode(code: string, language = ''): string[] {
  const canPaint = process.stdout.hasColors() && highlighter.registered(language)
  return (canPaint ? highlighter.highlight(language, code).value : code).split('\n')
}

export const markdownTheme: MarkdownTheme = {
  heading: paint(['bold', 'cyan']),
  link: paint('underline'),
  linkUrl: dim,
  code: warning,
  codeBlock: (text) => text,
  codeBlockBorder: dim,
  quote: paint('italic'),
  quoteBorder: dim,
  hr: dim,
  listBullet: accent,
  bold,
  italic: paint('italic'),
  strikethrough: paint('strikethrough'),
  underline: paint('underline'),
  highlightCode,
}

export const editorTheme: EditorTheme = {
  borderColor: dim,
  selectList: { selectedPrefix: accent, selectedText: accent, description: dim, scrollInfo: dim, noMatch: dim },
}
