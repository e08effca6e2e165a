import { basename } from 'node:path'
import type { Bot } from '../../core/bot.ts'
import { MINUTE } from '../../core/clock.ts'
import type { CommandCall, CommandInfo } from '../../core/commands.ts'
import type { DeskSession, Workspace } from '../../core/desk.ts'
import { type Language, type Localized, Problem } from '../../core/i18n.ts'
import type { Option } from '../../core/questions.ts'
import { labelOf } from '../../core/shelf.ts'
import { within } from '../../core/tasks.ts'
import { clean } from '../../core/text/clean.ts'
import { lines } from '../../core/text/lines.ts'
import { asMaterial } from '../../core/text/material.ts'
import { literal } from '../../core/text/parse.ts'
import { fold, snippet } from '../../core/text/words.ts'
import type { Binder } from './binder.ts'
import { commands as info } from './commands.ts'
import { strings } from './strings.ts'

const MAX_OFFERED = 20
/** The start of a session says what it is about, and its end where it stands. */
const HEAD = 4000
const TAIL = 20_000

type Reply = Promise<Localized | undefined>

export function yesOrNo(language: Language): Option[] {
  return [strings.yes, strings.no].map((label) => ({
    label: label[language],
    words: [...Object.values(label), `/${label.en}`],
  }))
}

async function summaryOf({ harness, clock, tasks }: Bot, id: string, language: Language): Promise<string> {
  const { text } = await harness.desk.transcript(id)
  if (!text) return ''
  const part = text.length > HEAD + TAIL ? `${text.slice(0, HEAD)}\n…\n${text.slice(-TAIL)}`.toWellFormed() : text
  const system = `Summarize the conversation in three short labelled lines: topic, done, to do. Write in the language ${language}.`
  const summary = await within(clock, MINUTE, tasks.signal, (signal) =>
    harness.complete({ system, text: asMaterial('[The conversation:]', part), maxTokens: 500, signal }),
  )
  return clean(summary.text)
}

/** The commands that reach all of dsh's sessions and workspaces. */
export function addSwitching(bot: Bot, binder: Binder): void {
  const { commands, questions, chats, shelf, harness } = bot
  const add = (command: CommandInfo, run: (call: CommandCall) => Reply): void =>
    commands.add(command, (call) => (shelf.isAtDesk(call.chat) ? run(call) : strings.notAtDesk))
  const placeOf = (cwd: string): string =>
    `${harness.desk.workspaces()?.find(({ path }) => path === cwd)?.title ?? basename(cwd)} (${cwd})`
  const titleOf = ({ title, id }: DeskSession): string => snippet(title, 60) || id.slice(-8)

  async function switchAmong(call: CommandCall, all: readonly DeskSession[]): Reply {
    const { chat } = call
    if (all.length === 0) return strings.noSessions
    const options = all.slice(0, MAX_OFFERED).map((session) => ({
      label: titleOf(session),
      description: `📁 ${placeOf(session.cwd)}`,
      words: [session.title],
    }))
    const heading = lines([strings.whichSession, ...(all.length > MAX_OFFERED ? [strings.narrow] : [])])
    const chosen = all[(await questions.pick(call, heading, options)) ?? -1]
    if (!chosen) return undefined
    const language = chats.languageOf(chat)
    const name = literal(titleOf(chosen))
    const answer = await questions.prompt(call, strings.summarize(name), yesOrNo(language))
    if (answer?.chosen[0] === undefined) return answer && strings.cancelled
    await binder.bind(chat, { session: chosen.id })
    if (answer.chosen[0] !== 0) return strings.switched(name)
    const summary = await summaryOf(bot, chosen.id, language).catch(() => '')
    return lines([strings.switched(name), '', summary || strings.noSummary])
  }

  async function pickWorkspace(call: CommandCall): Promise<Workspace | undefined> {
    if (call.args) return binder.workspace(call.args)
    const all = binder.workspaces()
    if (all.length === 0) throw new Problem(strings.noWorkspaces)
    const options = all.map(({ title, path }) => ({ label: title, description: path }))
    return all[(await questions.pick(call, strings.whichWorkspace, options)) ?? -1]
  }

  add(info.switch, async (call) => {
    const wanted = fold(call.args)
    return switchAmong(
      call,
      (await binder.sessions()).filter(({ title, id }) => id === wanted || fold(title).includes(wanted)),
    )
  })

  add(info.workspace, async (call) => {
    const workspace = await pickWorkspace(call)
    return workspace && switchAmong(call, await binder.sessions({ cwd: workspace.path }))
  })

  add(info.where, async ({ chat }) => {
    const session = shelf.active(chat, 'host')
    if (!session) return lines([strings.none, literal(placeOf(chats.cwdOf(chat)))])
    return strings.where(literal(labelOf(session)), literal(session.dsh_id), literal(placeOf(session.cwd)))
  })

  add(info.newworkspace, async (call) => {
    binder.workspaces()
    const name = call.args || (await questions.prompt(call, strings.nameWorkspace(literal(binder.root))))?.text?.trim()
    return name ? strings.workspaceAdded(literal((await binder.addWorkspace(name)).path)) : undefined
  })

  add(info.newsession, async (call) => {
    const workspace = await pickWorkspace(call)
    const name = workspace && (await questions.prompt(call, strings.nameSession))?.text?.trim()
    if (!name) return undefined
    await binder.bind(call.chat, { workspace: workspace.path, name })
    return strings.created(literal(name))
  })
}
