import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { root } from '../support/dsh.ts'

test('on an older Node the command says which one it needs', () => {
  const older = 'data:text/javascript,Object.defineProperty(process.versions,"node",{value:"24.1.0"})'
  const args = ['--import', older, join(root, 'lib', 'cli.js'), '--help']
  expect(spawnSync(process.execPath, args, { encoding: 'utf8', env: { LANG: 'en_US.UTF-8' } })).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('needs Node 26 or later, and this is 24.1.0'),
  })
})
