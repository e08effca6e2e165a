// The command and the panel, each on an empty store and on a crowded one.
import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { launchChromium, openSettings } from '../../test/support/browser.ts'
import { root } from '../../test/support/dsh.ts'
import { timed } from '../stage.ts'
import { addCrowd } from './crowd.ts'
import { bytes } from './inputs.ts'
import { failed, figure, medianOf, printHead, printRow, Scene } from './scene.ts'

const CROWD = 10_000
const OLD = join(root, 'test/fixtures/predecessors/dsh-chatnode-wechat/dsh-home')
const STORES = ['Empty', '10,000 chats']

/** `measure` gives the cells of each of `rows` in one scene. */
async function printBoth(packed, rows, measure) {
  const columns = []
  for (const count of [0, CROWD]) {
    await using scene = await new Scene().start(packed)
    if (count) await addCrowd(scene, count)
    columns.push(await measure(scene, count))
  }
  for (const [index, row] of rows.entries()) printRow(row, ...columns.flatMap((column) => column[index]))
}

/** What is typed, and what it must print. `ID` stands for somebody's id. */
const lines = [
  ['--help', /Usage/],
  ['status', /telegram/],
  ['people', /member/],
  ['people reach ID host', /host/],
  ['send --to ID --file 1MB hello', /sent/],
  ['-p hello', /echo: hello/],
  ['doctor', /telegram/],
  ['login wechat --member', /wechat/i],
  ['setup --yes --set language=en', /Saved: language/],
  ['import --dry-run --from OLD', /reminder/i],
  ['service install --print --manager systemd', /ExecStart/],
]

async function printed(scene, args) {
  const command = scene.spawn([scene.path('profiles/web/node_modules/dsh-parley/lib/cli.js'), ...args])
  command.child.stdin.end()
  await command.exited
  return command.output
}

export async function commands(packed) {
  printHead('`dsh-parley`, in ms', ...STORES)
  const rows = ['Node alone, for comparison', ...lines.map(([line]) => `\`${line}\``)]
  await printBoth(packed, rows, async (scene) => {
    const { id } = await scene.chat('slack', 'owner')
    const file = `${scene.home}.bin`
    writeFileSync(file, bytes(1e6))
    const cells = [figure(await medianOf(5, () => timed(() => scene.spawn(['-e', '0']).exited)))]
    for (const [line, wanted] of lines) {
      const args = line.split(' ').map((word) => ({ ID: id, '1MB': file, OLD })[word] ?? word)
      const run = async () => assert.match(await printed(scene, args), wanted)
      cells.push(await medianOf(line.startsWith('login') ? 1 : 5, () => timed(run)).then(figure, failed))
    }
    return cells
  })
  console.log('\n`--help` and `status` have a target of 150 ms.')
}

/** Each page's calls as it opens, and the words that show on it once the crowd has loaded. */
const pages = {
  Overview: [
    {
      status: {},
      settings: {},
      'usage.daily': { days: 30 },
      'balance.get': {},
      'tunnel.status': {},
      'personas.list': {},
      'proactive.status': { count: 1 },
    },
    'Cache hits',
  ],
  People: [{ contacts: { count: 15 } }, 'Person'],
  Activity: [{ held: {}, activity: { count: 300 } }, 'Person'],
  Personality: [{ 'personas.list': {}, 'jokes.list': {}, 'memes.sample': { count: 12 }, 'tieba.status': {} }],
  Schedules: [{ 'schedules.list': { count: 15 }, 'proactive.status': { count: 15 } }, 'Person'],
  Settings: [{ settings: {}, 'models.list': {}, 'personas.list': {} }],
  Doctor: [{ 'doctor.run': {} }, 'telegram'],
}

async function callAll(scene, calls) {
  const call = ([name, input]) =>
    scene.desk('dsh-parley/rpc', name.includes('.') ? { name: 'call', input: { name, input } } : { name, input })
  for (const reply of await Promise.all(Object.entries(calls).map(call))) assert('value' in reply, reply.problem?.en)
}

/** From a click until nothing on the page is loading, and that is painted. */
async function shown(page, click, words) {
  return timed(async () => {
    await click()
    await page.waitForFunction((words) => {
      const text = document.querySelector('.parley [role=tabpanel]')?.textContent
      return text?.includes(words) && !/Loading|Checking/.test(text)
    }, words)
    await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted))))
  })
}

export async function panel(packed) {
  printHead('Panel, in ms', ...STORES.flatMap((store) => [`${store}: calls`, 'in Chromium']))
  await using browser = await launchChromium()
  await printBoth(packed, Object.keys(pages), async (scene, count) => {
    await using page = await browser.newPage({ locale: 'en-US' })
    await page.goto(scene.dsh.url)
    await page.getByRole('button', { name: 'Continue' }).click()
    let opened
    const cells = []
    for (const [name, [calls, words = '']] of Object.entries(pages)) {
      const click = async () => {
        if (opened) await opened.tab(name)
        else opened = await openSettings(page)
      }
      cells.push([
        await medianOf(5, () => timed(() => callAll(scene, calls))).then(figure, failed),
        await shown(page, click, count ? words : '').then(figure, failed),
      ])
    }
    return cells
  })
}
