import { execFile } from 'node:child_process'
import { existsSync, readdirSync } from 'node:fs'
import { readFile, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { promisify } from 'node:util'
import * as z from 'zod'
import type { Fitted } from '../../core/media/pictures.ts'

const MAIN = join('node_modules', '@liustack', 'modlens', 'dist', 'main.js')
const TIMEOUT_MS = 90_000

const text = z.string().optional().catch(undefined)
const report = z.object({
  summary: text,
  semantics: z.object({ scene: text, intent: text }).optional().catch(undefined),
  ocr: z.object({ full_text: text }).optional().catch(undefined),
})

/** Its entry file: where `MODLENS_MAIN` says, in one of dsh's profiles, or installed globally. */
export function findModlens(home: string): string | undefined {
  const profiles = join(home, 'profiles')
  const node = dirname(process.execPath)
  const names = existsSync(profiles) ? readdirSync(profiles) : []
  const roots = [...names.map((name) => join(profiles, name)), join(node, '..', 'lib'), node]
  return [process.env.MODLENS_MAIN, ...roots.map((root) => join(root, MAIN))].find((path) => path && existsSync(path))
}

export async function runModlens(main: string, scratch: string, picture: Fitted, signal: AbortSignal): Promise<string> {
  const input = join(scratch, picture.mediaType.replace('/', '.'))
  const output = join(scratch, 'report.json')
  await writeFile(input, picture.data)
  const args = [main, 'analyze', '-i', input, '-o', output, '--timeout', String(TIMEOUT_MS)]
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' }
  await promisify(execFile)(process.execPath, args, { signal, env, timeout: TIMEOUT_MS + 5000 }).catch(() => {
    // Its own output may quote the picture.
    throw new Error('modlens failed')
  })
  const answer = JSON.parse(await readFile(output, 'utf8')) as { result?: unknown }
  const { summary, semantics, ocr } = report.parse(answer.result ?? answer)
  return [summary, semantics?.scene, semantics?.intent, ocr?.full_text].filter(Boolean).join('\n')
}
