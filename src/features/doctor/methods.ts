import type { Check } from '../../core/checkup.ts'

/** The admin methods, as input and output. A report is safe to paste in public. */
export interface DoctorMethods {
  /** `fix` first reconnects the accounts and applies the settings and the webhooks again. */
  'doctor.run': [{ fix?: boolean }, Check[]]
}
