import type { Command } from 'commander'
import { listIn } from '../../core/text/words.ts'
import { help } from '../help.ts'
import { say } from '../output.ts'
import { strings } from './strings.ts'

const ids = (list: string, earlier: string[] = []): string[] => [...earlier, ...listIn(list)]

export function addImportCommand(program: Command): void {
  program
    .command('import')
    .description(say(strings.command))
    .option('--dry-run', say(strings.dryRun))
    .option('--owner <id,...>', say(strings.owner), ids)
    .option('--group <id,...>', say(strings.group), ids)
    .option('--from <folder>', say(strings.from))
    .option('--agent-home <folder>', say(strings.agentHome))
    .option('-y, --yes', say(strings.yes))
    .option('--json', say(help.json))
    .action(async (options) => (await import('./run.ts')).runImport(options))
}
