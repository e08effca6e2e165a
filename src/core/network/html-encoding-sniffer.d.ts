// The published types are those of version 3.
declare module 'html-encoding-sniffer' {
  export default function sniff(
    bytes: Uint8Array,
    options: { transportLayerEncodingLabel: string | undefined; defaultEncoding: string; maxPrescanBytes: number },
  ): string
}
