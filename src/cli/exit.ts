import { Problem } from '../core/i18n.ts'

export const EXIT = { succeeded: 0, failed: 1, badUsage: 2, unattended: 3, undelivered: 4, cancelled: 130 } as const

/** The user has backed out at a prompt. */
export class Cancelled extends Problem {}
