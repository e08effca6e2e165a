declare module 'fast-formula-parser' {
  interface Place {
    row: number
    col: number
  }

  export default class FormulaParser<Value> {
    constructor(options: {
      onCell(cell: Place & { sheet: string }): Value
      onRange(range: { sheet: string; from: Place; to: Place }): Value
    })
    parse(formula: string, place: Place & { sheet: string }, allowReturnArray: boolean): Value
    /** An argument is a value or a reference, or `null` if it was left out. */
    callFunction(name: string, args: unknown[]): Value
    retrieveRef(argument: unknown): Value
    readonly utils: {
      /** Reads each operand, and each argument of the library's own functions. */
      extractRefValue(operand: unknown): { val: Value; isArray: boolean }
      applyInfix(left: unknown, operator: string, right: unknown): Value
    }
  }
}
