const EPOCH = 1_420_070_400_000

/** An id begins with the time at which it was made. */
export const timeOf = (id: string): number => Number(BigInt(id) >> 22n) + EPOCH

export const idAt = (time: number): string => String(BigInt(Math.max(0, Math.floor(time) - EPOCH)) << 22n)

export const isLater = (id: string, than: string): boolean => BigInt(id) > BigInt(than)
