import { Argument, Command, InvalidArgumentError, Option } from 'commander'
import manifest from '../../package.json' with { type: 'json' }
import { explain } from '../core/i18n.ts'
import { reaches } from '../core/store/tables.ts'
import { listIn } from '../core/text/words.ts'
import { Cancelled, EXIT } from './exit.ts'
import { help } from './help.ts'
import { addImportCommand } from './import/command.ts'
import { addCommands } from './install/commands.ts'
import { say } from './output.ts'
import { addSendCommand } from './send.ts'

function whole(max: number): (value: string) => number {
  return (value) => {
    if (!/^\d+$/.test(value) || Number(value) < 1 || Number(value) > max)
      throw new InvalidArgumentError(say(help.notNumber(max)))
    return Number(value)
  }
}

function pair(value: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, key, rest] = /^(\w+)=(.*)$/s.exec(value) ?? []
  if (!key) throw new InvalidArgumentError(say(help.notPair))
  return { ...earlier, [key]: rest?.trim() ?? '' }
}

const json = (): Option => new Option('--json', say(help.json))
const account = (): Option => new Option('--account <name>', say(help.account))
const program = new Command('dsh-parley')
  .description(say(help.program))
  .version(manifest.version, '-V, --version', say(help.version))
  .helpOption('-h, --help', say(help.help))
  .helpCommand(false)

// Each command's code loads when it is run, which keeps `--help` and `status` quick.
program
  .command('chat')
  .description(say(help.chat))
  .option('-p, --print <text>', say(help.print))
  .option('--attach <file...>', say(help.attach), [])
  .action(async (options) => (await import('./terminal/chat.ts')).chat(options))

program
  .command('start')
  .description(say(help.start))
  .option('--port <number>', say(help.port), whole(65_535))
  .option('--no-open', say(help.noOpen))
  .action(async (options) => (await import('./start.ts')).start(options))

program
  .command('login')
  .description(say(help.login))
  .argument('<platform>', 'wechat | line | telegram | slack | discord')
  .addOption(account())
  .addOption(new Option('--owner', say(help.asOwner)).conflicts('member'))
  .option('--member', say(help.asMember))
  .option('--users <id,...>', say(help.users), listIn)
  .option('--set <key=value>', say(help.set), pair)
  .addOption(json())
  .action(async (platform, options) => (await import('./login.ts')).login(platform, options))

const people = program.command('people').description(say(help.people))
people
  .command('list', { isDefault: true })
  .description(say(help.list))
  .addOption(json())
  .action(async (options) => (await import('./people.ts')).list(options))
for (const [name, standing] of [
  ['approve', 'member'],
  ['deny', 'denied'],
  ['block', 'blocked'],
  ['make-owner', 'owner'],
] as const) {
  people
    .command(`${name} <id>`)
    .description(say(help.decide[standing]))
    .addOption(account())
    .addOption(json())
    .action(async (id, options) => (await import('./people.ts')).decide(id, standing, options))
}
people
  .command('reach <id>')
  .addArgument(new Argument('<reach>').choices(reaches))
  .description(say(help.reach))
  .addOption(account())
  .addOption(json())
  .action(async (id, reach, options) => (await import('./people.ts')).reach(id, reach, options))
people
  .command('pair')
  .description(say(help.pair))
  .option('--owner', say(help.asOwner))
  .addOption(json())
  .action(async (options) => (await import('./people.ts')).pair(options))

program
  .command('status')
  .description(say(help.status))
  .addOption(new Option('--messages [count]', say(help.messages)).preset('20').argParser(whole(1000)))
  .addOption(json())
  .action(async (options) => (await import('./status.ts')).status(options))

program
  .command('doctor')
  .description(say(help.doctor))
  .option('--fix', say(help.fix))
  .addOption(new Option('--live [account]', say(help.live)).conflicts('fix'))
  .option('-y, --yes', say(help.liveYes))
  .addOption(json())
  .action(async (options) =>
    options.live === undefined
      ? (await import('./doctor.ts')).doctor(options)
      : (await import('./live.ts')).live(options),
  )

addSendCommand(program)
addImportCommand(program)
addCommands(program)

// As commander's default command, `chat` would swallow a mistyped one.
const args = process.argv.slice(2)
if (/^(?:$|-p|--print|--attach)/.test(args[0] ?? '')) args.unshift('chat')

try {
  await program.parseAsync(args, { from: 'user' })
} catch (error) {
  const message = say(explain(error))
  if (process.argv.includes('--json')) console.log(JSON.stringify({ error: message }))
  else console.error(message)
  process.exitCode = error instanceof Cancelled ? EXIT.cancelled : EXIT.failed
}
