import { cpus } from 'node:os'
import { withPacked } from '../test/support/packed.ts'
import { commands, panel } from './features/admin.ts'
import { chat, chatFeatures } from './features/chat.ts'
import { SEED } from './features/inputs.ts'
import { installing } from './features/installing.ts'
import { screen } from './features/screen.ts'
import { sizeNames, sizes } from './features/sizes.ts'

/** Each table, and those of its rows that can be asked for by name. */
const tables = {
  chat: [chat, chatFeatures],
  commands: [commands, []],
  installing: [installing, []],
  screen: [screen, []],
  panel: [panel, []],
  sizes: [sizes, sizeNames],
}

/** Times each feature through each interface. `names` choose among the tables and their rows. */
export async function features(names) {
  const known = Object.entries(tables).flatMap(([table, [, rows]]) => [table, ...rows])
  const unknown = names.filter((name) => !known.includes(name))
  if (unknown.length > 0) throw new Error(`No timing ${unknown}. There are: ${known.join(', ')}`)
  console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}, seed ${SEED}`)
  await withPacked(async (packed) => {
    for (const [table, [print, rows]] of Object.entries(tables)) {
      const wanted = (row) => names.length === 0 || names.includes(table) || names.includes(row)
      if ([table, ...rows].some(wanted)) await print(packed, wanted)
    }
  })
}
