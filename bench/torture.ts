import { randomInt } from 'node:crypto'
import { withPacked } from '../test/support/packed.ts'
import { torture } from '../test/support/torture.ts'

/** Prints the counts of a long run. Returns whether every promise held. */
export async function longTorture(args) {
  const [messages = 10_000, seed = randomInt(1e9)] = args.map(Number)
  if (args.length > 2 || !(Number.isInteger(messages) && messages > 0 && Number.isInteger(seed)))
    throw new Error('Usage: npm run bench -- torture [MESSAGES [SEED]]')
  console.log(`${messages} messages, seed ${seed}\n`)
  const often = Math.ceil(messages / 200)
  const plan = { seed, messages, chatsEach: 8, groupsEach: 2, kills: often, fullDisks: often }
  const { counts, problems } = await withPacked((packed) => torture(packed, plan))
  console.log('| What | Count |\n| --- | --- |')
  for (const what of Object.keys(counts).sort()) console.log(`| ${what} | ${counts[what]} |`)
  console.log([`| **problems** | ${problems.length} |\n`, ...problems].join('\n'))
  return problems.length === 0
}
