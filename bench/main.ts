// Prints the benchmark's table. Arguments choose among the scenarios by name; `features`, `torture` and `soak` run those instead.
import { cpus } from 'node:os'
import { features } from './features.ts'
import * as scenarios from './scenarios.ts'
import { soak } from './soak.ts'
import { Stage } from './stage.ts'
import { longTorture } from './torture.ts'

const wanted = process.argv.slice(2)
if (wanted[0] === 'torture') process.exit((await longTorture(wanted.slice(1))) ? 0 : 1)
if (wanted[0] === 'soak') process.exit((await soak(wanted.slice(1))) ? 0 : 1)
if (wanted[0] === 'features') {
  await features(wanted.slice(1))
  process.exit()
}
const unknown = wanted.filter((name) => !(name in scenarios))
if (unknown.length > 0) throw new Error(`No scenario ${unknown}. There are: ${Object.keys(scenarios).join(', ')}`)

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}\n`)
console.log('| Measure | Floor | Ours | Target | Met |\n| --- | --- | --- | --- | --- |')
const stage = new Stage()
try {
  for (const [name, scenario] of Object.entries(scenarios)) {
    if (wanted.length > 0 && !wanted.includes(name)) continue
    for (const [measure, floor, ours, target, met] of await scenario(stage))
      console.log(`| ${[measure, floor, ours, target, met ? 'yes' : '**no**'].join(' | ')} |`)
  }
} finally {
  stage.close()
}
