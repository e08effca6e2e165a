import { homedir } from 'node:os'
import { join } from 'node:path'
import type { Argv } from '../install/programs.ts'

export interface Job {
  readonly argv: Argv
  readonly env: Readonly<Record<string, string>>
  readonly log: string
}

/** A system's way of keeping a user's program running. */
export interface Manager {
  readonly file: string
  render(job: Job): string
  /** How the file says that it serves this home. */
  mention(home: string): string
  readonly load: readonly Argv[]
  /** It fails if the service is not loaded. */
  readonly unload: Argv
  readonly forget: readonly Argv[]
  readonly restart: Argv
  logs(log: string, follow: boolean): Argv
}

const UNIT = 'dsh-parley.service'
const systemctl = (...args: string[]): Argv => ['systemctl', '--user', ...args]
const quoted = (word: string): string => JSON.stringify(word).replaceAll('%', '%%')

const systemd: Manager = {
  file: join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'systemd', 'user', UNIT),
  render: ({ argv, env }) => `[Unit]
Description=dsh-parley
StartLimitIntervalSec=0

[Service]
ExecStart=${argv.map((word) => quoted(word).replaceAll('$', () => '$$')).join(' ')}
${Object.entries(env)
  .map(([name, value]) => `Environment=${quoted(`${name}=${value}`)}`)
  .join('\n')}
WorkingDirectory=~
Restart=always
RestartSec=5
# dsh skips its clean-up at a second signal, and each process passes on the one that it gets.
KillMode=mixed
TimeoutStopSec=20

[Install]
WantedBy=default.target
`,
  mention: (home) => quoted(`DSH_HOME=${home}`),
  load: [systemctl('daemon-reload'), systemctl('enable', UNIT), systemctl('restart', UNIT)],
  unload: systemctl('disable', '--now', UNIT),
  forget: [systemctl('daemon-reload')],
  restart: systemctl('restart', UNIT),
  logs: (_log, follow) => ['journalctl', `--user-unit=${UNIT}`, '--lines=200', follow ? '--follow' : '--no-pager'],
}

const LABEL = 'dsh-parley'
const domain = `gui/${process.getuid?.()}`
const plist = join(homedir(), 'Library', 'LaunchAgents', `${LABEL}.plist`)
const text = (value: string): string =>
  `<string>${value.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)}</string>`

const launchd: Manager = {
  file: plist,
  render: ({ argv, env, log }) => `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>${text(LABEL)}
  <key>ProgramArguments</key>
  <array>
${argv.map((word) => `    ${text(word)}`).join('\n')}
  </array>
  <key>EnvironmentVariables</key>
  <dict>
${Object.entries(env)
  .map(([name, value]) => `    <key>${name}</key>${text(value)}`)
  .join('\n')}
  </dict>
  <key>WorkingDirectory</key>${text(homedir())}
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><true/>
  <key>StandardOutPath</key>${text(log)}
  <key>StandardErrorPath</key>${text(log)}
</dict>
</plist>
`,
  mention: (home) => `<key>DSH_HOME</key>${text(home)}`,
  load: [
    ['launchctl', 'enable', `${domain}/${LABEL}`],
    ['launchctl', 'bootstrap', domain, plist],
  ],
  unload: ['launchctl', 'bootout', `${domain}/${LABEL}`],
  forget: [],
  restart: ['launchctl', 'kickstart', '-k', `${domain}/${LABEL}`],
  logs: (log, follow) => ['tail', '-n', '200', ...(follow ? ['-F'] : []), log],
}

export const managers = { systemd, launchd }
