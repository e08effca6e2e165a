import { fileAt } from './input.ts'

export async function chat(options: { print?: string; attach: string[] }): Promise<void> {
  const files = options.attach.map(fileAt)
  if (options.print === undefined && process.stdin.isTTY && process.stdout.isTTY)
    return (await import('./screen.ts')).openScreen(files)
  return (await import('./print.ts')).print(options.print, files)
}
