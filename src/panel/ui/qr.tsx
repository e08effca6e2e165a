import { encode } from 'uqr'

/** Black on white in either theme: a camera cannot read a code in negative. */
export function Qr({ content, label }: { content: string; label: string }) {
  const { size, data } = encode(content, { border: 3 })
  const path = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : ''))).join('')
  return (
    <svg className="pl-qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={label} shapeRendering="crispEdges">
      <rect width={size} height={size} fill="#fff" />
      <path d={path} fill="#000" />
    </svg>
  )
}
