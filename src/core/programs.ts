import { accessSync, constants, statSync } from 'node:fs'
import { delimiter } from 'node:path'

export const pathFolders = (): string[] => (process.env.PATH ?? '').split(delimiter).filter(Boolean)

export function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return statSync(path).isFile()
  } catch {
    return false
  }
}
