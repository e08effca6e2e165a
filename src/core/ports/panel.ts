export type PanelPort = Record<string, never>
