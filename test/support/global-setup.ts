import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { install, pack } from './dsh.ts'

/** Installs the packed plugin once, into a home that each test copies. */
export default function setup({ provide }) {
  // Not /tmp, which dsh's sandbox replaces or shares: what is hidden or writable there proves nothing.
  const folder = realpathSync(mkdtempSync(join('/var/tmp', 'parley-')))
  const tarball = pack(folder)
  const template = join(folder, 'template')
  provide('packed', {
    folder,
    tarball,
    template,
    output: install(template, 'web', tarball) + install(template, 'base', tarball),
  })
  return () => rmSync(folder, { recursive: true, force: true })
}
