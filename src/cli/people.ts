import type { PersonEntry } from '../admin/people.ts'
import { connect } from './client.ts'
import { columns, type JsonOption, printJson, say } from './output.ts'
import { states, strings } from './strings.ts'

function print(entries: readonly PersonEntry[]): void {
  const rows = entries.map(({ account, id, kind, name, standing, reach }) => [
    account,
    id,
    say(states[kind === 'group' && standing === 'member' ? 'group' : standing]),
    standing === 'owner' || standing === 'member' ? reach : '',
    name ?? '',
  ])
  console.log(columns(rows).join('\n') || say(strings.nobodyYet))
}

const printOne = (entry: PersonEntry, json = false): void => (json ? printJson(entry) : print([entry]))

export async function list({ json }: JsonOption): Promise<void> {
  const entries = await (await connect())('people')
  if (json) return printJson(entries)
  // Last, where a long list leaves them in view.
  print(entries.toSorted((a, b) => Number(a.standing === 'pending') - Number(b.standing === 'pending')))
  if (entries.some(({ standing }) => standing === 'pending')) console.log(`\n${say(strings.howToApprove)}`)
}

export async function decide(
  id: string,
  standing: 'owner' | 'member' | 'denied' | 'blocked',
  { account, json }: JsonOption & { account?: string },
): Promise<void> {
  printOne(await (await connect())('decide', { id, account, standing }), json)
}

export async function reach(
  id: string,
  reach: PersonEntry['reach'],
  { account, json }: JsonOption & { account?: string },
): Promise<void> {
  printOne(await (await connect())('setReach', { id, account, reach }), json)
}

export async function pair({ owner, json }: JsonOption & { owner?: boolean }): Promise<void> {
  const pairing = await (await connect())('pair', { role: owner ? 'owner' : 'member' })
  if (json) printJson(pairing)
  else console.log(say(strings.pairingCode[pairing.role](pairing.code)))
}
