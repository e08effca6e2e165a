import type { Standing } from '../../core/store/tables.ts'
import type { Someone } from '../found.ts'
import { type Job, KNOWN, left } from '../job.ts'
import type { Kind } from '../methods.ts'
import { strings } from '../strings.ts'

/** Here, letting a group in lets in everybody in it, which is more than its old listing did. So that is asked for too. */
function standingFor({ request }: Job, { kind, id, access }: Someone): Standing {
  if (kind === 'person' && request.owners.includes(id)) return 'owner'
  if (kind === 'group' && request.groups.includes(id)) return 'member'
  if (access !== 'allowed') return access
  return kind === 'person' ? 'member' : 'pending'
}

export async function importPeople(job: Job): Promise<void> {
  const { people } = job.bot
  for (const someone of job.found.people) {
    const { kind, id, name } = someone
    const standing = standingFor(job, someone)
    const what = name ? `${id} ${name}` : id
    const admitted: Kind = kind === 'group' ? 'group' : standing === 'owner' ? 'owner' : 'member'
    const isAsked = standing === 'owner' || (kind === 'group' && standing === 'member')
    const now = job.account ? people.standingOf(job.account, kind, id) : 'none'
    if (job.account && !job.request.dryRun && !people.find(job.account, kind, id)?.name)
      people.ensure(job.account, kind, id, name)
    if (standing === 'none') {
      job.report(admitted, what, now === 'none' ? left(strings.noAccess) : KNOWN)
      continue
    }
    await job.step(standing === 'pending' ? 'request' : admitted, what, {
      key: id,
      isAsked,
      note: kind === 'group' && standing === 'pending' ? strings.groupWaits(id) : undefined,
      check() {
        if (now === 'blocked' || (now === 'denied' && !isAsked)) return left(strings.turnedAway)
        return now === standing || (!isAsked && (now === 'owner' || now === 'member')) ? KNOWN : undefined
      },
      apply: () => people.record(job.contact(id), standing),
    })
  }
}
