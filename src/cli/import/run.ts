import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { confirm, multiselect } from '@clack/prompts'
import type { Localized } from '../../core/i18n.ts'
import { expand } from '../../core/paths.ts'
import type { Candidate, ImportInput, ImportOutput, Item, Source } from '../../importer/methods.ts'
import { connect } from '../client.ts'
import { columns, type JsonOption, printJson, say } from '../output.ts'
import { answer } from '../setup/asking.ts'
import { kinds, outcomes, strings } from './strings.ts'

interface Options extends JsonOption {
  readonly dryRun?: boolean
  readonly owner?: string[]
  readonly group?: string[]
  readonly from?: string
  readonly agentHome?: string
  readonly yes?: boolean
}

/** Names, and whatever else old files hold, reach the terminal without control characters. */
const safe = (text: string): string => columns([[text]]).join('')

/** What needs no second look is only counted. The rest is listed, each reason once. */
function linesOf(items: readonly Item[]): string[] {
  const isCounted = ({ kind, outcome }: Item): boolean =>
    outcome === 'known' || (outcome === 'added' && (kind === 'memory' || kind === 'joke'))
  const counts = [...Map.groupBy(items.filter(isCounted), ({ kind }) => kind)]
  const listed = items.filter((item) => !isCounted(item))
  const byNote = Map.groupBy(listed, ({ note }) => (note ? say(note) : ''))
  return [...new Set(['', ...byNote.keys()])].flatMap((note) => {
    const rows = (byNote.get(note) ?? []).map(({ kind, what }) => [say(kinds[kind]), what])
    if (note) return [...columns(rows), `  ↳ ${safe(note)}`]
    return columns([...rows, ...counts.map(([kind, { length }]) => [say(kinds[kind]), `× ${length}`])])
  })
}

function print({ plugin, home, items, warnings }: Source, dryRun: boolean): void {
  console.log(safe(`${plugin} (${home})`))
  for (const outcome of ['added', 'known', 'left', 'failed'] as const) {
    const lines = linesOf(items.filter((item) => item.outcome === outcome))
    const title = outcomes[dryRun && outcome === 'added' ? 'planned' : outcome]
    if (lines.length > 0) console.log([`  ${say(title)}`, ...lines].join('\n    '))
  }
  for (const warning of warnings) console.log(`  ! ${safe(say(warning))}`)
  console.log()
}

async function choose(message: Localized, candidates: readonly Candidate[]): Promise<string[]> {
  if (candidates.length === 0) return []
  const options = candidates.map(({ id, name = '', plugin }) => ({
    value: id,
    label: safe(`${id} ${name}`),
    hint: plugin,
  }))
  return answer(multiselect({ message: say(message), options, required: false }), strings.unchanged)
}

async function ask({ sources, candidates }: ImportOutput, options: Options): Promise<ImportInput | undefined> {
  for (const source of sources) print(source, true)
  const of = (kind: Candidate['kind']): Candidate[] => candidates.filter((each) => each.kind === kind)
  const owners = options.owner ?? (await choose(strings.askOwners, of('person')))
  const groups = options.group ?? (await choose(strings.askGroups, of('group')))
  return (await answer(confirm({ message: say(strings.askGoOn) }), strings.unchanged)) ? { owners, groups } : undefined
}

function homesOf({ from }: Options): string[] {
  if (from) return [expand(from, process.cwd())]
  // A bot that `start` runs has a home of its own, and the old plugins are in dsh's usual one. `.` is the bot's.
  const usual = join(homedir(), '.dsh')
  return !process.env.DSH_HOME?.trim() && existsSync(usual) ? ['.', usual] : []
}

/** Exits with 1 if anything failed. */
export async function runImport(options: Options): Promise<void> {
  const { dryRun = false, json, yes, owner: owners = [], group: groups = [] } = options
  const client = await connect()
  const agentHome = options.agentHome ?? process.env.DEEPBOT_HOME
  const base = {
    homes: homesOf(options),
    owners,
    groups,
    ...(agentHome && { agentHome: expand(agentHome, process.cwd()) }),
  }
  const run = async (input: ImportInput): Promise<ImportOutput> =>
    (await client('call', { name: 'import.run', input: { ...base, ...input } })) as ImportOutput
  const plan = !dryRun && !json && !yes && process.stdin.isTTY && (await run({ dryRun: true }))
  const answers = plan && plan.sources.length > 0 ? await ask(plan, options) : {}
  if (!answers) return console.log(say(strings.unchanged))
  const result = await run({ dryRun, ...answers })
  const items = result.sources.flatMap((source) => source.items)
  if (items.some(({ outcome }) => outcome === 'failed')) process.exitCode = 1
  if (json) return printJson(result)
  if (result.sources.length === 0) return console.log(say(strings.nothing(result.homes.join(', '))))
  for (const source of result.sources) print(source, dryRun)
  if (dryRun) return console.log(say(strings.unchanged))
  const accounts = new Set(items.flatMap(({ kind, what }) => (kind === 'account' ? what.split(' ', 1) : [])))
  const hasOwner = (await client('people')).some(
    ({ account, standing }) => accounts.has(account) && standing === 'owner',
  )
  if (!hasOwner && result.candidates.some(({ kind }) => kind === 'person')) console.log(say(strings.noOwner))
}
