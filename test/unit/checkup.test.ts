import { homedir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { check, forPublic } from '../../src/core/checkup.ts'
import { localize } from '../../src/core/i18n.ts'
import { pathsOf } from '../../src/core/paths.ts'

test("advice about the usual home can be pasted into a shell, and hides the user's name", () => {
  const paths = pathsOf(join(homedir(), '.dsh'))
  const advice = check(
    'modes',
    'warn',
    localize(() => `chmod -R go= ${paths.data}`),
  )
  expect(forPublic([advice], paths)[0].text.en).toBe(`chmod -R go= ${join('~', '.dsh', 'parley')}`)
})
