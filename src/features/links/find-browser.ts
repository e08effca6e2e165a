import { homedir } from 'node:os'
import { isAbsolute, join } from 'node:path'
import { expand } from '../../core/paths.ts'
import { isProgram, pathFolders } from '../../core/programs.ts'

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
  return across(pathFolders(), names)
}

export function findBrowser(named: string | undefined): string | undefined {
  return (named ? [expand(named, homedir())] : usualPlaces()).find(isProgram)
}
