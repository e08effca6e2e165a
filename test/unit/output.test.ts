import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { localize } from '../../src/core/i18n.ts'

vi.stubEnv('DSH_HOME', join(tmpdir(), 'parley-no-such-home'))
vi.stubEnv('DSH_PARLEY_COMMAND', 'npm run parley --')
const { columns, say } = await import('../../src/cli/output.ts')

test('in a checkout, advice names the command as it is run there', () => {
  expect(say(localize(() => 'dsh-parley needs: dsh-parley gateway setup telegram'))).toBe(
    'dsh-parley needs: npm run parley -- gateway setup telegram',
  )
})

test('columns line up whatever the script', () => {
  const rows = ['ab', '美', '𠮷', 'abcd'].map((name) => [name, '|'])
  expect(columns(rows)).toEqual(['ab    |', '美    |', '𠮷    |', 'abcd  |'])
})
