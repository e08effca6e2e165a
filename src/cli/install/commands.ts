import { type Command, InvalidArgumentError, Option } from 'commander'
import { EXIT } from '../exit.ts'
import { help as general } from '../help.ts'
import { columns, say } from '../output.ts'
import { help } from './help.ts'

function profileName(value: string): string {
  if (!/^\w[\w.-]*$/.test(value) || value === 'node_modules') throw new InvalidArgumentError(say(help.notProfile))
  return value
}

const profile = (): Option => new Option('--profile <name>', say(help.profile)).argParser(profileName)
const spec = (): Option => new Option('--spec <spec>', say(help.spec))
const yes = (): Option => new Option('-y, --yes', say(help.yes))

function examples(...lines: string[]): string {
  return `\n${say(help.examples)}\n${lines.map((line) => `  dsh-parley ${line}`).join('\n')}`
}

function addInstalling(program: Command): void {
  program
    .command('install')
    .description(say(help.install))
    .addOption(profile())
    .addOption(spec())
    .option('--dsh <path|pinned>', say(help.dsh))
    .addOption(new Option('--with-companions', say(help.withCompanions)).conflicts('companions'))
    .option('--no-companions', say(help.noCompanions))
    .addOption(yes())
    .addHelpText('after', examples('install', 'install --profile web --no-companions', 'install --dsh pinned --yes'))
    .action(async (options) => (await import('./install.ts')).install(options))
  program
    .command('update')
    .description(say(help.update))
    .addOption(spec())
    .action(async (options) => (await import('./install.ts')).update(options))
  program
    .command('uninstall')
    .description(say(help.uninstall))
    .addOption(profile())
    .action(async (options) => (await import('./install.ts')).uninstall(options))
}

function addSetup(program: Command): void {
  program
    .command('setup')
    .description(say(help.setup))
    .addOption(yes())
    .option('--set <key=value>', say(help.set), (pair: string, earlier: string[] = []) => [...earlier, pair])
    .addHelpText(
      'after',
      examples(
        'setup',
        'setup --yes --set deepseek.key=sk-... --set language=ja',
        'setup --yes --set endpoint.url=http://127.0.0.1:11434/v1 --set endpoint.model=qwen3',
        'setup --yes --set accounts.tg.platform=telegram --set accounts.tg.token=123:abc',
      ),
    )
    .action(async (options) => (await import('../setup/setup.ts')).setup(options))

  const gateway = program.command('gateway').description(say(help.gateway))
  const spelling = (name: string, original: string): Command => {
    const model = program.commands.find((command) => command.name() === original)
    const command = gateway.command(name).description(model?.description() ?? '')
    for (const option of model?.options ?? []) command.addOption(option)
    return command
  }
  spelling('setup [platform]', 'login').action(async (platform, options) =>
    (await import('../setup/wizard.ts')).connectAccount(platform, options),
  )
  spelling('status', 'status').action(async (options) => (await import('../status.ts')).status(options))
}

function addService(program: Command): void {
  const service = program.command('service').description(say(help.service))
  const verb = (name: 'install' | 'uninstall' | 'restart' | 'logs'): Command =>
    service
      .command(name)
      .description(say(help[`${name}Service`]))
      .addOption(new Option('--manager <name>', say(help.manager)).choices(['systemd', 'launchd']))
  const load = () => import('../service/service.ts')
  verb('install')
    .option('--print', say(help.print))
    .action(async (options) => (await load()).addService(options))
  verb('uninstall').action(async (options) => (await load()).removeService(options))
  verb('restart').action(async (options) => (await load()).restartService(options))
  verb('logs')
    .option('-f, --follow', say(help.follow))
    .action(async (options) => (await load()).showLogs(options))
}

function exitOnBadUsage(command: Command): void {
  command.helpOption('-h, --help', say(general.help))
  command.exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT.badUsage))
  command.commands.forEach(exitOnBadUsage)
}

/** Call it after the other commands have been added: it borrows their options, and sets their exit codes. */
export function addCommands(program: Command): void {
  addInstalling(program)
  addSetup(program)
  addService(program)
  exitOnBadUsage(program)
  program.addHelpText('after', () => {
    const meanings = Object.entries(EXIT) as [keyof typeof EXIT, number][]
    const codes = columns(meanings.map(([name, code]) => [`  ${code}`, say(help[name])]))
    const common = examples('install', 'setup', 'login telegram', '-p "Hello"', 'service install', 'status --messages')
    return [common, '', say(help.exitCodes), ...codes].join('\n')
  })
}
