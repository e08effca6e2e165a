export type ForgettingPort = Record<string, never>
