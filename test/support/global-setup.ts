import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { install, pack } from './dsh.ts'

/** Installs the packed plugin once, into a home that each test copies. */
export default function setup({ provide }) {
  const folder = mkdtempSync(join(tmpdir(), 'parley-'))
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
