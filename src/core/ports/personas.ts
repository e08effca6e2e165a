export type PersonasPort = Record<string, never>
