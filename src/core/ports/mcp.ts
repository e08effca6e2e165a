export type McpPort = Record<string, never>
