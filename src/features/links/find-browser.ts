import { access, constants } from 'node:fs/promises'
import { homedir } from 'node:os'
import { delimiter, isAbsolute, join } from 'node:path'
import { expand } from '../../core/paths.ts'

function usualPlaces(): string[] {
  const { env, platform } = process
  const across = (roots: (string | undefined)[], paths: string[]): string[] =>
    paths.flatMap((path) => roots.flatMap((root) => (root && isAbsolute(root) ? join(root, path) : [])))
  if (platform === 'win32')
    return across(
      [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA],
      [
        'Google/Chrome/Application/chrome.exe',
        'Chromium/Application/chrome.exe',
        'Microsoft/Edge/Application/msedge.exe',
      ],
    )
  if (platform === 'darwin')
    return across(
      ['/Applications', join(homedir(), 'Applications')],
      ['Google Chrome', 'Chromium', 'Microsoft Edge'].map((name) => `${name}.app/Contents/MacOS/${name}`),
    )
  const names = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'microsoft-edge']
  return across(env.PATH?.split(delimiter) ?? [], names)
}

export async function findBrowser(named: string | undefined): Promise<string | undefined> {
  for (const path of named ? [expand(named, homedir())] : usualPlaces()) {
    if (
      await access(path, constants.X_OK).then(
        () => true,
        () => false,
      )
    )
      return path
  }
  return undefined
}
