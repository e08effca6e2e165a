import { basename } from 'node:path'
import { type Component, Markdown, Spacer, Text, TruncatedText } from '@earendil-works/pi-tui'
import type { Entry } from '../../core/local.ts'
import { inert, oneLine } from './inert.ts'
import { accent, bold, dim, good, markdownTheme } from './theme.ts'

/** The argument that best says what a call does, most telling first. */
const TELLING = ['command', 'description', 'file_path', 'path', 'pattern', 'query', 'url']
const STEP_MARKS: Record<string, string> = { completed: good('✓'), in_progress: accent('▸') }

const line = (text: string): Component => new TruncatedText(text, 1, 0)

export const markdown = (text: string): Markdown =>
  new Markdown(inert(text), 1, 0, markdownTheme, undefined, { renderLatex: false })
export const attached = (path: string): Component => line(dim(`+ ${oneLine(basename(path))}`))
export const remark = (text: string): Component => new Text(dim(inert(text)), 1, 0)

function argumentsOf(json: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(json))
  } catch {
    // The model wrote them. dsh tells it what is wrong, and the call is shown by its name alone.
    return {}
  }
}

function call(name: string, json: string): Component[] {
  const args = argumentsOf(json)
  const title = `${accent(name.startsWith('subagent') ? '↳' : '●')} ${bold(oneLine(name))}`
  if (Array.isArray(args.todos)) {
    const rows = args.todos.map((todo) => line(`  ${STEP_MARKS[todo?.status] ?? dim('○')} ${oneLine(todo?.content)}`))
    return [line(title), ...rows]
  }
  const detail = [...TELLING.map((key) => args[key]), ...Object.values(args)].find((value) => typeof value === 'string')
  return [line(`${title} ${dim(oneLine(detail?.slice(0, 500) ?? ''))}`)]
}

/** How one entry is drawn. Calls that follow each other stand together. */
export function blocksOf(entry: Entry, before: Entry | undefined): Component[] {
  const gap = new Spacer(1)
  switch (entry.type) {
    case 'said':
      return [gap, new Text(`${accent('❯')} ${bold(inert(entry.text))}`, 1, 0), ...entry.files.map(attached)]
    case 'reply':
      return [gap, markdown(entry.text)]
    case 'file':
      return [gap, new Text(`${good('↓')} ${inert(entry.path)}`, 1, 0)]
    case 'tool': {
      const lead = entry.preface ? [gap, markdown(entry.preface)] : before?.type === 'tool' ? [] : [gap]
      return [...lead, ...call(entry.name, entry.arguments)]
    }
  }
}
