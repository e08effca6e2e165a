import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { Process, root } from '../support/dsh.ts'

test('a save rebuilds and restarts the program, and a failed build leaves it running', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'parley-dev-'))
  mkdirSync(join(folder, 'deep'))
  const source = join(folder, 'deep', 'source.txt')
  writeFileSync(source, 'first')
  const read = `fs.readFileSync(${JSON.stringify(source)}, 'utf8')`
  const program = `const version = ${read}
    process.on('SIGTERM', () => process.exit(console.log('stopped', version)))
    console.log('running', version)
    setInterval(() => {}, 1000)`
  const script = `import(${JSON.stringify(join(root, 'scripts', 'dev.mjs'))}).then(({ develop }) =>
    develop(process.argv[1], () => ${read} !== 'broken', process.execPath, ['-e', process.argv[2]]))`
  const dev = new Process(['-e', script, folder, program], {})
  onTestFinished(() => dev.end('SIGTERM').then(() => rmSync(folder, { recursive: true })))
  await dev.printed(/running first/)
  writeFileSync(source, 'broken')
  await dev.printed(/build failed/)
  expect(dev.output).not.toContain('stopped')
  writeFileSync(source, 'second')
  await dev.printed(/stopped first\nrunning second/)
  expect(await dev.end('SIGINT')).toBe(0)
  expect(dev.output).toContain('stopped second')
})
