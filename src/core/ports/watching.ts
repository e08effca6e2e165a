export type WatchingPort = Record<string, never>
