/** `links.status`, which takes nothing. */
export interface LinksStatus {
  /** The program that opens pages that need scripts. Nothing if there is none, or that is switched off. */
  readonly browser: string | null
}
