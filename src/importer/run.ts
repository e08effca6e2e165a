import { realpathSync } from 'node:fs'
import type { Bot } from '../core/bot.ts'
import { isFolder } from '../core/chats.ts'
import { about } from '../core/checkup.ts'
import { readConfigFile } from '../core/config/file.ts'
import { localize, Problem } from '../core/i18n.ts'
import { expand } from '../core/paths.ts'
import { Home } from './home.ts'
import { Job } from './job.ts'
import type { Candidate, ImportOutput, Item, Request, Source } from './methods.ts'
import { chatnode } from './readers/chatnode.ts'
import { clawbot } from './readers/clawbot.ts'
import { deepseekBot } from './readers/deepseek-bot.ts'
import { lineBot } from './readers/line-bot.ts'
import { wechatBot } from './readers/wechat-bot.ts'
import { type Entry, importAccount } from './steps/account.ts'
import { importMemories, importNotes } from './steps/memories.ts'
import { importPeople } from './steps/people.ts'
import { importChoices, importPersonas } from './steps/personas.ts'
import { importReminders } from './steps/reminders.ts'
import { importSessions } from './steps/sessions.ts'
import { importSettings } from './steps/settings.ts'
import { importWatches } from './steps/watches.ts'
import { strings } from './strings.ts'

const readers = [lineBot, clawbot, wechatBot, chatnode, deepseekBot]
const stepsInAccount = [
  importPeople,
  importChoices,
  importMemories,
  importNotes,
  importSessions,
  importReminders,
  importWatches,
]

function search(bot: Bot, request: Request, root: string): { sources: Source[]; jobs: Job[] } {
  const home = new Home(root)
  const context = { now: bot.clock.now(), agentHome: request.agentHome }
  const sources: Source[] = []
  const jobs = readers.flatMap((reader) => {
    const { plugin } = reader
    const configs = home.configsOf(reader)
    const finds = (configs.length > 0 ? configs : [undefined]).flatMap((row) => reader.read(home, row, context))
    if (finds.length === 0) return []
    const warnings = home.profilesWith(reader).map(({ profile, name }) => strings.stillOn(name, profile))
    if (finds.some(({ isPolling }) => isPolling)) warnings.push(strings.stillPolling(plugin))
    if (finds.some(({ wasOpen }) => wasOpen)) warnings.push(strings.wasOpen)
    const source = { plugin, home: root, items: finds.flatMap(({ left }) => left), warnings }
    sources.push(source)
    return finds.map((found) => new Job(bot, request, found, source))
  })
  // A file such as a profile's patch is no one plugin's.
  if (home.faults.length > 0) sources.push({ plugin: 'dsh', home: root, items: home.faults, warnings: [] })
  return { sources, jobs }
}

async function carryOut(job: Job, entries: Entry[]): Promise<void> {
  await importPersonas(job)
  importAccount(job, entries)
  await importSettings(job, entries)
  if (job.accountName !== undefined) for (const step of stepsInAccount) await step(job)
}

/** A platform's refusal of a second connection is the surest sign that the old plugin is still running. */
async function addHealth(jobs: readonly Job[]): Promise<void> {
  await Promise.all(jobs.map((job) => job.connected()))
  for (const { account, source } of jobs) {
    const problem = account && 'problem' in account.health && account.health.problem
    if (problem) source.warnings.push(about(account.name, problem))
  }
}

function candidatesOf(job: Job): Candidate[] {
  const { account, bot, found, source } = job
  return found.people.flatMap(({ kind, id, name, access }) => {
    const standing = account ? bot.people.standingOf(account, kind, id) : 'none'
    const isOpen = ['none', 'pending', ...(kind === 'person' ? ['member'] : [])].includes(standing)
    return access === 'allowed' && isOpen ? { kind, id, name, plugin: source.plugin } : []
  })
}

/** Two profiles may lead to the same files. No secret that an error has quoted goes out. */
function tidy({ log }: Bot, source: Source): Source {
  const redact = (text: Source['warnings'][number]) => localize((language) => log.redact(text[language]))
  const items = new Map<string, Item>()
  for (const { note, ...item } of source.items) {
    const key = `${item.kind} ${item.what}`
    if (!items.has(key) || item.outcome === 'failed')
      items.set(key, { ...item, what: log.redact(item.what), ...(note && { note: redact(note) }) })
  }
  return { ...source, items: [...items.values()], warnings: source.warnings.map(redact) }
}

export async function runImport(bot: Bot, request: Request): Promise<ImportOutput> {
  const { config, paths } = bot
  // A config that cannot be edited stops the import before anything is half done.
  readConfigFile(paths.config)
  config.reload()
  const wanted = (request.homes.length > 0 ? request.homes : [paths.home]).map((home) => expand(home, paths.home))
  const missing = wanted.find((home) => !isFolder(home))
  if (missing) throw new Problem(strings.noFolder(missing))
  const homes = [...new Set(wanted.map((home) => realpathSync(home)))]
  const searched = homes.map((home) => search(bot, request, home))
  // One login can be in three plugins, and only its newest token works.
  const jobs = searched
    .flatMap((each) => each.jobs)
    .sort((a, b) => (b.found.login ? (b.found.login.at ?? 0) : -1) - (a.found.login ? (a.found.login.at ?? 0) : -1))
  const everyone = jobs.flatMap(({ found }) => found.people)
  for (const [kind, ids] of [['person', request.owners] as const, ['group', request.groups] as const]) {
    const unknown = ids.find((id) => !everyone.some((someone) => someone.kind === kind && someone.id === id))
    if (unknown) throw new Problem(strings.nobody(unknown))
  }
  const entries: Entry[] = [...config.accounts]
  for (const job of jobs) await carryOut(job, entries)
  if (!request.dryRun) await addHealth(jobs)
  return {
    dryRun: request.dryRun,
    homes,
    sources: searched.flatMap(({ sources }) => sources.map((source) => tidy(bot, source))),
    candidates: [...new Map(jobs.flatMap(candidatesOf).map((each) => [each.id, each])).values()],
  }
}
