import { mkdirSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { eventually } from './dsh.ts'

/** Accounts with an address and no login, which the imported logins fill in, keep every call on loopback. */
export function onLoopback(config, world, platforms) {
  const addresses = (account) => Object.entries(account).filter(([key]) => key === 'platform' || key.endsWith('Url'))
  config.accounts = Object.fromEntries(platforms.map((id) => [id, Object.fromEntries(addresses(world[id].account()))]))
  const { url } = world.model
  config.weather = { forecastUrl: url, geocodingUrl: url }
  config.tunnel = { apiUrl: url, releaseUrl: url }
}

export const savedConfig = (world) => JSON.parse(readFileSync(world.path('parley', 'config.json'), 'utf8'))

export const standingOf = async (world, id) => (await world.admin('people')).find((entry) => entry.id === id)?.standing

export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))

export const contentsOf = (folder) => filesIn(folder).map((path) => [path, readFileSync(path, 'utf8')])

export function reportOf({ sources, ...rest }) {
  const items = sources.flatMap((source) => source.items)
  return {
    ...rest,
    items,
    warnings: sources.flatMap((source) => source.warnings.map((warning) => warning.en ?? warning)),
    about: (text) => items.find(({ what }) => what.includes(text)),
    with: (outcome) => items.filter((item) => item.outcome === outcome),
  }
}

/** A conversation that an old plugin had with the full agent. */
export async function oldSession(world, cwd, said, { title = said, sessionId: wanted = undefined } = {}) {
  mkdirSync(cwd, { recursive: true })
  const { sessionId } = await world.desk('session.create', { cwd, sessionId: wanted })
  await world.desk('session.rename', { sessionId, title })
  await world.desk('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text: said }] })
  await world.model.asked(said)
  await eventually(
    async () => !(await world.desk('session.list', {})).items.find((item) => item.sessionId === sessionId).running,
    'the old turn to end',
  )
  return sessionId
}
