declare module 'fast-formula-parser' {
  interface Place {
    row: number
    col: number
  }

  export default class FormulaParser {
    constructor(options: {
      functions: Record<string, (...args: { value: unknown }[]) => unknown>
      onCell(cell: Place & { sheet: string }): unknown
      onRange(range: { sheet: string; from: Place; to: Place }): unknown[][]
    })
    parse(formula: string, place: Place & { sheet: string }): unknown
  }
}
